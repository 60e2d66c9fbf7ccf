passlens_add_library(history
  SOURCES Census.cpp Excerpt.cpp Expansions.cpp History.cpp Lineage.cpp Origins.cpp StepLinks.cpp
  LINKS passlens_trace)
