add_library(test-plugin MODULE Plugin.cpp Trip.cpp)
set_target_properties(test-plugin PROPERTIES
                      PREFIX "" LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/tests/bin)
target_link_libraries(test-plugin PRIVATE passlens_mlir)
