find_package(Python3 3.11 REQUIRED COMPONENTS Interpreter)

foreach(name commands links)
  add_test(NAME docs.${name} COMMAND Python3::Interpreter -B -m unittest -v test_${name}.py
           WORKING_DIRECTORY ${CMAKE_CURRENT_SOURCE_DIR})
  set_tests_properties(docs.${name} PROPERTIES TIMEOUT 900
                       ENVIRONMENT PASSLENS=${CMAKE_RUNTIME_OUTPUT_DIRECTORY}/passlens)
endforeach()
