passlens_add_library(diff
  SOURCES Align.cpp Ballot.cpp Descent.cpp Diff.cpp Distincts.cpp Judge.cpp LineTokens.cpp
          Lines.cpp Lockstep.cpp Matching.cpp Meanings.cpp Moves.cpp OpIndex.cpp Output.cpp
          Pairing.cpp RawDiff.cpp Rewrites.cpp Sequence.cpp Summary.cpp
  LINKS passlens_ir passlens_support)
