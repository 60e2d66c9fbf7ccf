passlens_add_library(devices
  SOURCES Attributes.cpp Changes.cpp Declarations.cpp Devices.cpp Lookup.cpp Output.cpp
          Placer.cpp ValueFlow.cpp
  LINKS passlens_ir passlens_support)
