passlens_dialect(Util util ATTRS)
target_sources(passlens_passes PRIVATE Extents.cpp Registration.cpp Storage.cpp Util.cpp)
