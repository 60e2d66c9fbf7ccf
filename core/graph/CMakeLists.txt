passlens_add_library(graph
  SOURCES Accesses.cpp Calls.cpp Changes.cpp Columns.cpp Conditions.cpp ControlFlow.cpp Dataflow.cpp
          Drawing.cpp Layers.cpp Layout.cpp Output.cpp PathTaken.cpp Structure.cpp Text.cpp Work.cpp
  LINKS passlens_devices passlens_diff passlens_ir passlens_support passlens_worker)
