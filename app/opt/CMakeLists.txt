add_executable(passlens-opt EmitProgramCommand.cpp Main.cpp)
target_link_libraries(passlens-opt PRIVATE passlens_passes)
