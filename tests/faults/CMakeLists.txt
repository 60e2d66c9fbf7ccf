file(GLOB files CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} test_*.py)
foreach(file ${files})
  string(REGEX REPLACE "test_(.*)[.]py" "faults.\\1" name ${file})
  add_test(NAME ${name} COMMAND ${PASSLENS_NUMPY_PYTHON} -B ${CMAKE_CURRENT_SOURCE_DIR}/${file} -v)
  set_tests_properties(${name} PROPERTIES TIMEOUT 1200
                       ENVIRONMENT PASSLENS=${CMAKE_RUNTIME_OUTPUT_DIRECTORY}/passlens)
endforeach()
