passlens_add_library(debug
  SOURCES Breakpoints.cpp Conditions.cpp ExternalEditor.cpp Forking.cpp PassCompletion.cpp
          PipelineDraft.cpp TextBuffer.cpp
  LINKS passlens_catalog passlens_runs)
target_include_directories(passlens_debug SYSTEM PRIVATE ${RE2_INCLUDE_DIRS})
