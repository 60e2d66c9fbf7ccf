add_executable(passlens-opt EmitProgramCommand.cpp Input.cpp Main.cpp)
target_compile_options(passlens-opt PRIVATE -O0)
target_link_libraries(passlens-opt PRIVATE passlens_inspection passlens_recorder passlens_reducer)
passlens_use_pch(passlens-opt passlens_mlir_pch)

set(exports ${CMAKE_CURRENT_SOURCE_DIR}/exports.map)
target_link_options(passlens-opt PRIVATE LINKER:--version-script=${exports})
set_target_properties(passlens-opt PROPERTIES LINK_DEPENDS ${exports})
