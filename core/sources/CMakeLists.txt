passlens_add_library(sources SOURCES Session.cpp Source.cpp Worker.cpp LINKS passlens_trace)
