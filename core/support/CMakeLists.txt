passlens_add_library(support
  SOURCES CommandText.cpp DeviceFlags.cpp Errors.cpp Files.cpp Leftover.cpp Limits.cpp OptTask.cpp
          Process.cpp Text.cpp)
