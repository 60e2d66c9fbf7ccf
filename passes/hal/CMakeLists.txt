passlens_dialect(Hal hal TYPES ATTRS)
target_sources(passlens_passes PRIVATE Hal.cpp HalAttrs.cpp Phase.cpp Registration.cpp)
