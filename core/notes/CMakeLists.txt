add_library(passlens_notes INTERFACE)
