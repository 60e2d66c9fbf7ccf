passlens_add_library(support SOURCES Errors.cpp Files.cpp Process.cpp Text.cpp)
