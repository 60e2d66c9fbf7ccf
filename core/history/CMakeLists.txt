passlens_add_library(history
  SOURCES Census.cpp Edits.cpp Excerpt.cpp Expansions.cpp History.cpp Lineage.cpp Origins.cpp StepLinks.cpp
          Successors.cpp Surroundings.cpp
  LINKS passlens_trace)
