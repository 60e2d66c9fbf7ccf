passlens_add_library(notes SOURCES Notes.cpp LINKS passlens_trace)
