target_sources(passlens_passes PRIVATE Registration.cpp Phase.cpp)
