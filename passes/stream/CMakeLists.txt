passlens_dialect(Stream stream TYPES)
passlens_tablegen(Passes.td Passes.h.inc -gen-pass-decls -name Stream)

target_sources(passlens_passes PRIVATE
  CopyOnWrite.cpp
  CountReferences.cpp
  FlattenControlFlow.cpp
  InitializeGlobals.cpp
  InsertTransfers.cpp
  MaterializeBuiltins.cpp
  Phase.cpp
  PlaceOps.cpp
  Placement.cpp
  Registration.cpp
  SinkAllocations.cpp
  Stream.cpp
  UpdateGlobalsInPlace.cpp
  Uses.cpp
  ViewInLoops.cpp
  conversion/Bridges.cpp
  conversion/ConvertTensors.cpp
  conversion/Executables.cpp
  conversion/FlowOps.cpp
  conversion/ResourceBuilder.cpp)
