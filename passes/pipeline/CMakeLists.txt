target_sources(passlens_passes PRIVATE OverridePlacement.cpp Pipeline.cpp)
