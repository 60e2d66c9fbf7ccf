target_sources(passlens_passes PRIVATE Pipeline.cpp)
