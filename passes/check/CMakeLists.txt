passlens_dialect(Check check)
target_sources(passlens_passes PRIVATE Check.cpp Registration.cpp)
