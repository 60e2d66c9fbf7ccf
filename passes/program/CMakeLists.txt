find_program(PASSLENS_LLD ld.lld HINTS ${LLVM_TOOLS_BINARY_DIR} REQUIRED)
file(MAKE_DIRECTORY ${PROJECT_BINARY_DIR}/libexec/passlens)
file(CREATE_LINK ${PASSLENS_LLD} ${PROJECT_BINARY_DIR}/libexec/passlens/ld.lld SYMBOLIC)

target_sources(passlens_passes PRIVATE EmitProgram.cpp Link.cpp MachineCode.cpp ObjectCode.cpp
                                       Partition.cpp)

find_package(SPIRV-Tools REQUIRED CONFIG GLOBAL)
target_link_libraries(passlens_passes PRIVATE $<LINK_ONLY:SPIRV-Tools-static>)
