# How every passlens target is declared.

add_compile_options(-Wall -Wextra -Wno-unused-parameter -Wno-missing-field-initializers
                    $<$<BOOL:${PASSLENS_WERROR}>:-Werror>)
include_directories(${PROJECT_SOURCE_DIR})

# Builds HEADER once as target NAME, for passlens_use_pch().
function(passlens_add_pch name header)
  set(source ${CMAKE_CURRENT_BINARY_DIR}/${name}.cpp)
  file(CONFIGURE OUTPUT ${source} CONTENT "")
  add_library(${name} OBJECT ${source})
  target_link_libraries(${name} PUBLIC ${ARGN})
  target_precompile_headers(${name} PRIVATE ${header})
endfunction()

function(passlens_use_pch target pch)
  target_link_libraries(${target} PRIVATE $<TARGET_PROPERTY:${pch},INTERFACE_LINK_LIBRARIES>)
  target_precompile_headers(${target} REUSE_FROM ${pch})
endfunction()

# passlens_add_library(NAME SOURCES ... [LINKS ...]) declares passlens_NAME, which has no MLIR.
function(passlens_add_library name)
  cmake_parse_arguments(PARSE_ARGV 1 ARG "" "" "SOURCES;LINKS")
  add_library(passlens_${name} STATIC ${ARG_SOURCES})
  target_link_libraries(passlens_${name} PUBLIC
                        passlens_llvm_support nlohmann_json::nlohmann_json Threads::Threads ${ARG_LINKS})
  passlens_use_pch(passlens_${name} passlens_core_pch)
endfunction()

# passlens_add_unit_test(NAME SOURCES ... LINKS ...) declares the GoogleTest program NAME-tests.
function(passlens_add_unit_test name)
  cmake_parse_arguments(PARSE_ARGV 1 ARG "" "" "SOURCES;LINKS")
  add_executable(${name}-tests ${ARG_SOURCES})
  set_target_properties(${name}-tests PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/tests/bin)
  target_link_libraries(${name}-tests PRIVATE GTest::gtest_main ${ARG_LINKS})
  passlens_use_pch(${name}-tests passlens_test_pch)
  gtest_discover_tests(${name}-tests DISCOVERY_MODE PRE_TEST)
endfunction()
