passlens_add_library(support
  SOURCES CommandText.cpp DeviceFlags.cpp Errors.cpp Exhaustion.cpp Files.cpp Leftover.cpp
          Nesting.cpp OptTask.cpp Process.cpp Text.cpp)
