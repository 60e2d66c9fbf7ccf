find_program(PASSLENS_LLD ld.lld HINTS ${LLVM_TOOLS_BINARY_DIR} REQUIRED)
file(CONFIGURE OUTPUT LinkerPath.inc CONTENT "\"${PASSLENS_LLD}\"\n")

target_sources(passlens_passes PRIVATE EmitProgram.cpp Link.cpp ObjectCode.cpp Partition.cpp)
