add_library(passlens_debug INTERFACE)
