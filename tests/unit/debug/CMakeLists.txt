passlens_add_unit_test(debug
  SOURCES DebugSessionTest.cpp EditingTest.cpp
  LINKS passlens_debug)
add_dependencies(debug-tests passlens-opt test-plugin)
set_source_files_properties(DebugSessionTest.cpp PROPERTIES
                            COMPILE_DEFINITIONS TEST_PLUGIN="$<TARGET_FILE:test-plugin>")
