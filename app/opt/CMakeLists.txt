add_executable(passlens-opt EmitProgramCommand.cpp Input.cpp Main.cpp)
target_compile_options(passlens-opt PRIVATE -O0)
target_link_libraries(passlens-opt PRIVATE passlens_recorder)
passlens_use_pch(passlens-opt passlens_mlir_pch)
