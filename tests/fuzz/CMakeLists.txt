set(fuzzers Log Structure Trace Npy Input)
set(fuzzed support worker ir diff devices graph trace history runtime sources export)
list(TRANSFORM fuzzed PREPEND passlens_)

# Compiled in every build, so that the compiler and clang-tidy always see them.
foreach(fuzzer ${fuzzers})
  add_library(passlens_fuzz_${fuzzer} OBJECT ${fuzzer}Fuzzer.cpp)
  target_link_libraries(passlens_fuzz_${fuzzer} PUBLIC ${fuzzed})
  passlens_use_pch(passlens_fuzz_${fuzzer} passlens_test_pch)
endforeach()

option(PASSLENS_FUZZ "Build the libFuzzer programs; the asan preset sets this" OFF)
if(NOT PASSLENS_FUZZ)
  return()
endif()

# As -fsanitize=fuzzer-no-link does, but that flag would need a precompiled header of its own.
foreach(library ${fuzzed})
  target_compile_options(${library} PRIVATE
                         -fsanitize-coverage=inline-8bit-counters,pc-table,trace-cmp)
endforeach()
foreach(fuzzer ${fuzzers})
  string(TOLOWER ${fuzzer} name)
  add_executable(${name}-fuzzer)
  set_target_properties(${name}-fuzzer PROPERTIES
                        RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/tests/bin)
  target_link_options(${name}-fuzzer PRIVATE -fsanitize=fuzzer)
  target_link_libraries(${name}-fuzzer PRIVATE passlens_fuzz_${fuzzer})
  add_test(NAME fuzz.${name}
           COMMAND ${PASSLENS_NUMPY_PYTHON} -B ${CMAKE_CURRENT_SOURCE_DIR}/fuzz.py ${name}
                   --seconds 3 --build ${PROJECT_BINARY_DIR})
endforeach()
