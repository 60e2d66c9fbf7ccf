# Compiled in every build, so that the compiler and clang-tidy always see them.
add_library(passlens_fuzzers OBJECT LogFuzzer.cpp StructureFuzzer.cpp)
target_link_libraries(passlens_fuzzers PRIVATE passlens_ir passlens_sources)

option(PASSLENS_FUZZ "Build the libFuzzer programs; needs Clang and its runtime libraries" OFF)
if(NOT PASSLENS_FUZZ)
  return()
endif()

# passlens_add_fuzzer(NAME SOURCE CORE_GLOB...) compiles what it tests again, with the sanitizers.
function(passlens_add_fuzzer name source)
  list(TRANSFORM ARGN PREPEND ${PROJECT_SOURCE_DIR}/core/)
  file(GLOB tested CONFIGURE_DEPENDS ${ARGN})
  add_executable(${name}-fuzzer ${source} ${tested})
  set_target_properties(${name}-fuzzer PROPERTIES
                        RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/tests/bin)
  target_compile_options(${name}-fuzzer PRIVATE -O1 -gline-tables-only -fsanitize=fuzzer,address)
  target_compile_definitions(${name}-fuzzer PRIVATE _GLIBCXX_ASSERTIONS)
  target_link_options(${name}-fuzzer PRIVATE -fsanitize=fuzzer,address)
  target_link_libraries(${name}-fuzzer PRIVATE passlens_trace)
endfunction()

passlens_add_fuzzer(log LogFuzzer.cpp sources/Content.cpp sources/input/MappedFile.cpp
                    sources/log/*.cpp sources/rebuild/*.cpp)
passlens_add_fuzzer(structure StructureFuzzer.cpp ir/*.cpp)
