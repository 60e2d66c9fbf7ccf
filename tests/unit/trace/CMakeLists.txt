passlens_add_unit_test(trace
  SOURCES CodingTest.cpp IdentityTest.cpp RunsTest.cpp ScannedTextTest.cpp SearchTest.cpp
          SessionTest.cpp SourceFilesTest.cpp SupportTest.cpp TraceFileTest.cpp
  LINKS passlens_export passlens_runs)
add_dependencies(trace-tests passlens-opt test-plugin)
set_source_files_properties(SessionTest.cpp PROPERTIES
                            COMPILE_DEFINITIONS TEST_PLUGIN="$<TARGET_FILE:test-plugin>")
set_source_files_properties(TraceFileTest.cpp PROPERTIES
                            COMPILE_DEFINITIONS FIXTURES="${CMAKE_CURRENT_SOURCE_DIR}/fixtures")
