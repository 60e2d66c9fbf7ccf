# The first Python on the path may be one that does not see the system's NumPy.
function(passlens_has_numpy result python)
  execute_process(COMMAND ${python} -c "import numpy" RESULT_VARIABLE status ERROR_QUIET)
  if(NOT status EQUAL 0)
    set(${result} FALSE PARENT_SCOPE)
  endif()
endfunction()
find_program(PASSLENS_NUMPY_PYTHON python3 VALIDATOR passlens_has_numpy REQUIRED)

set(compare ${PASSLENS_NUMPY_PYTHON} -B ${CMAKE_CURRENT_SOURCE_DIR}/compare.py
            --bin ${CMAKE_RUNTIME_OUTPUT_DIRECTORY} --llvm ${LLVM_TOOLS_BINARY_DIR})
add_test(NAME differential.cpu COMMAND ${compare} --count 60)
add_test(NAME differential.vulkan COMMAND ${compare} --seed 100 --count 20 --device vulkan)
