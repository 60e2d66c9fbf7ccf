passlens_dialect(Util util ATTRS)
target_sources(passlens_passes PRIVATE Extents.cpp Registration.cpp Rewriting.cpp Storage.cpp Util.cpp)
