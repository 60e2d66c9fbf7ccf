add_library(test-plugin MODULE Plugin.cpp Trip.cpp)
set_target_properties(test-plugin PROPERTIES
                      PREFIX "" LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/tests/bin)
target_link_libraries(test-plugin PRIVATE passlens_mlir)
# Its faults are on purpose, and the stock mlir-opt loads it too.
target_compile_options(test-plugin PRIVATE -fno-sanitize=all)
target_link_options(test-plugin PRIVATE -fno-sanitize=all)
