passlens_add_library(history
  SOURCES Census.cpp Edits.cpp Excerpt.cpp Expansions.cpp History.cpp Inlining.cpp Lineage.cpp Origins.cpp Runs.cpp StepLinks.cpp
          Successors.cpp Surroundings.cpp
  LINKS passlens_trace)
