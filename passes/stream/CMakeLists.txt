passlens_dialect(Stream stream TYPES)
target_sources(passlens_passes PRIVATE Phase.cpp Registration.cpp Stream.cpp)
