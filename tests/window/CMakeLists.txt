find_package(Python3 3.11 REQUIRED COMPONENTS Interpreter)

# One CTest test for each file. Each starts an X server of its own.
file(GLOB files CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} test_*.py)
foreach(file ${files})
  string(REGEX REPLACE "test_(.*)[.]py" "window.\\1" name ${file})
  add_test(NAME ${name} COMMAND Python3::Interpreter -B -m unittest -v ${file}
           WORKING_DIRECTORY ${CMAKE_CURRENT_SOURCE_DIR})
  set_tests_properties(${name} PROPERTIES TIMEOUT 1200
                       ENVIRONMENT PASSLENS=${CMAKE_RUNTIME_OUTPUT_DIRECTORY}/passlens)
endforeach()
# 10,000 actions take longer than that. A window that hangs still fails the wait for its next frame.
set_tests_properties(window.random PROPERTIES TIMEOUT 7200)
