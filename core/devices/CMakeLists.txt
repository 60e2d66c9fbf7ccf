passlens_add_library(devices
  SOURCES Attributes.cpp Changes.cpp Declarations.cpp Devices.cpp Lookup.cpp Outcome.cpp Output.cpp
          Placer.cpp Reasons.cpp Transfers.cpp ValueFlow.cpp
  LINKS passlens_ir passlens_support)
