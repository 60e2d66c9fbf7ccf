passlens_add_unit_test(runtime
  SOURCES CompiledProgramTest.cpp ExecutionTest.cpp NpyTest.cpp ValuesTest.cpp
  LINKS passlens_execution)
add_dependencies(runtime-tests passlens-opt passlens-run)
