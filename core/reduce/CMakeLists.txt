passlens_add_library(reduce
  SOURCES Behaviour.cpp Bisection.cpp Case.cpp Confirmation.cpp Reduction.cpp Resumption.cpp
          SnapshotCompiler.cpp
  LINKS passlens_diff passlens_runtime passlens_sources)
