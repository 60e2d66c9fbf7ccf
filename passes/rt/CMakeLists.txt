passlens_dialect(Rt rt TYPES ATTRS)
passlens_tablegen(Rt.td RtEnums.h.inc -gen-enum-decls)
passlens_tablegen(Rt.td RtEnums.cpp.inc -gen-enum-defs)
passlens_tablegen(Passes.td Passes.h.inc -gen-pass-decls)

target_sources(passlens_passes PRIVATE
  ContextNeeds.cpp ConvertToEntrypoint.cpp Phase.cpp Registration.cpp Rt.cpp RtToLLVM.cpp
  encoding/ArgumentEncodings.cpp encoding/AttributeEncodings.cpp encoding/CallFrame.cpp
  encoding/Encodings.cpp encoding/HalExtensions.cpp encoding/ModuleSymbols.cpp
  host/ConstantData.cpp host/DefineEntryPoints.cpp host/ExpandHostOps.cpp host/HostVectors.cpp
  host/LinkKernels.cpp host/LowerGlobals.cpp host/LowerHal.cpp host/Manifest.cpp host/OutlineHostLoops.cpp
  host/RuntimeCalls.cpp host/Symbols.cpp)
