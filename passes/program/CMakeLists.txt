target_sources(passlens_passes PRIVATE EmitProgram.cpp)
