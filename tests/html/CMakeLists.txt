find_package(Python3 3.11 REQUIRED COMPONENTS Interpreter)

add_test(NAME html COMMAND Python3::Interpreter -B -m unittest -v test_page.py
         WORKING_DIRECTORY ${CMAKE_CURRENT_SOURCE_DIR})
set_tests_properties(html PROPERTIES TIMEOUT 600
                     ENVIRONMENT PASSLENS=${CMAKE_RUNTIME_OUTPUT_DIRECTORY}/passlens)
