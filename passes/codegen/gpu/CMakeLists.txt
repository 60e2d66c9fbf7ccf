passlens_tablegen(Passes.td Passes.h.inc -gen-pass-decls -name GpuCodegen)

target_sources(passlens_passes PRIVATE
  Angles.cpp
  ConvertToNvvm.cpp
  ConvertToSpirv.cpp
  Formulas.cpp
  IntegerFormulas.cpp
  LowerAssertions.cpp
  LowerMath.cpp
  MapLoops.cpp
  OutlineKernels.cpp
  PlaceBuffers.cpp
  Ptx.cpp
  Serialize.cpp
  ShareReductions.cpp
  SpirvPatterns.cpp
  TileContraction.cpp
  WidenIntegers.cpp
  Workgroup.cpp)
