add_executable(passlens-opt Main.cpp)
target_link_libraries(passlens-opt PRIVATE passlens_passes)
