set(compare ${PASSLENS_NUMPY_PYTHON} -B ${CMAKE_CURRENT_SOURCE_DIR}/compare.py
            --bin ${CMAKE_RUNTIME_OUTPUT_DIRECTORY} --llvm ${LLVM_TOOLS_BINARY_DIR})
add_test(NAME differential.cpu COMMAND ${compare} --count 60)
add_test(NAME differential.vulkan COMMAND ${compare} --count 20 --device vulkan)
