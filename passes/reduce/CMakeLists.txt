add_library(passlens_reducer STATIC
  AttributeEdits.cpp BlockEdits.cpp Candidate.cpp CrashPlace.cpp Mender.cpp OpEdits.cpp Reducer.cpp
  ReducerMain.cpp Search.cpp SymbolEdits.cpp Trials.cpp)
target_link_libraries(passlens_reducer PUBLIC passlens_recorder)
passlens_use_pch(passlens_reducer passlens_mlir_pch)
