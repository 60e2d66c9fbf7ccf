passlens_tablegen(Passes.td Passes.h.inc -gen-pass-decls -name Codegen)

target_sources(passlens_passes PRIVATE
  BufferizeRemainder.cpp
  Cleanup.cpp
  Dependence.cpp
  ElementEmitter.cpp
  EmitLoops.cpp
  FlattenAccesses.cpp
  GuardKernels.cpp
  IndexMath.cpp
  Kernels.cpp
  LoopKinds.cpp
  LowerBindings.cpp
  LowerMath.cpp
  Phase.cpp
  RareOps.cpp
  Registration.cpp
  cpu/DistributeLoops.cpp
  cpu/MaterializeAbi.cpp
  cpu/PackOperands.cpp
  cpu/TileLoops.cpp
  cpu/TilePlan.cpp
  cpu/WidenLoops.cpp
  cpu/Widener.cpp)

add_subdirectory(gpu)
