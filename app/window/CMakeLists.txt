passlens_add_library(window SOURCES Window.cpp)
