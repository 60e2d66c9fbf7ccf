passlens_add_library(support SOURCES DeviceFlags.cpp Errors.cpp Files.cpp Process.cpp Text.cpp)
