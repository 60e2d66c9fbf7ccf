passlens_add_library(graph
  SOURCES Columns.cpp Conditions.cpp ControlFlow.cpp Layers.cpp Layout.cpp Output.cpp Structure.cpp
  LINKS passlens_ir passlens_support)
