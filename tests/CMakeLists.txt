find_package(GTest REQUIRED)
include(GoogleTest)

# Tests wait for the code they test, so optimizing them would only slow the build.
add_compile_options(-O0)
passlens_add_pch(passlens_test_pch Precompiled.h
                 GTest::gmock passlens_llvm_support nlohmann_json::nlohmann_json)

# The first Python on the path may be one that does not see the system's NumPy.
function(passlens_has_numpy result python)
  execute_process(COMMAND ${python} -c "import numpy" RESULT_VARIABLE status ERROR_QUIET)
  if(NOT status EQUAL 0)
    set(${result} FALSE PARENT_SCOPE)
  endif()
endfunction()
find_program(PASSLENS_NUMPY_PYTHON python3 VALIDATOR passlens_has_numpy REQUIRED)

add_test(NAME layers COMMAND ${CMAKE_COMMAND} -DROOT=${PROJECT_SOURCE_DIR}
                             -P ${CMAKE_CURRENT_SOURCE_DIR}/CheckLayers.cmake)

add_subdirectory(differential)
add_subdirectory(docs)
add_subdirectory(bench)
add_subdirectory(faults)
add_subdirectory(html)
add_subdirectory(fuzz)
add_subdirectory(kernels)
add_subdirectory(lit)
add_subdirectory(package)
add_subdirectory(plugin)
add_subdirectory(unit)
add_subdirectory(window)
