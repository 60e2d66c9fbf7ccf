passlens_add_unit_test(runtime
  SOURCES CompiledProgramTest.cpp ExecutionTest.cpp NpyTest.cpp ValuesTest.cpp
  LINKS passlens_execution)
add_dependencies(runtime-tests passlens-opt passlens-run)
# CompiledProgram looks for these beside the program that uses it.
file(MAKE_DIRECTORY ${PROJECT_BINARY_DIR}/tests/bin)
foreach(program passlens-opt passlens-run)
  file(CREATE_LINK ../../bin/${program} ${PROJECT_BINARY_DIR}/tests/bin/${program} SYMBOLIC)
endforeach()
