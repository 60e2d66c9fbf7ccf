passlens_dialect(Hal hal TYPES ATTRS)
passlens_tablegen(Passes.td Passes.h.inc -gen-pass-decls -name Hal)

target_sources(passlens_passes PRIVATE
  AssignDevices.cpp
  ConvertStreamToHal.cpp
  CreateLaunchers.cpp
  DeviceGlobals.cpp
  Hal.cpp
  HalAttrs.cpp
  InitializeDevices.cpp
  MaterializeTargetDevices.cpp
  MaterializeVariants.cpp
  OutlineDeviceSwitches.cpp
  Phase.cpp
  Registration.cpp
  ResolveAffinities.cpp
  ResolveTargets.cpp
  SetTargetCpu.cpp)
