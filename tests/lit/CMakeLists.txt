find_program(PASSLENS_LIT NAMES lit llvm-lit HINTS ${LLVM_TOOLS_BINARY_DIR} REQUIRED)
configure_file(lit.site.cfg.py.in lit.site.cfg.py @ONLY)

# One CTest test for each folder of lit tests.
file(GLOB entries CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} *)
foreach(entry ${entries})
  if(IS_DIRECTORY ${CMAKE_CURRENT_SOURCE_DIR}/${entry} AND NOT entry MATCHES "^(Inputs|__pycache__)$")
    add_test(NAME lit.${entry} COMMAND ${PASSLENS_LIT} -sv ${CMAKE_CURRENT_BINARY_DIR}/${entry})
  endif()
endforeach()

find_package(Python3 REQUIRED COMPONENTS Interpreter)
find_program(PASSLENS_SPIRV_VAL spirv-val REQUIRED)
find_program(PASSLENS_PTXAS ptxas PATHS /usr/local/cuda/bin)
set(devices vulkan cuda)
set(checkers ${PASSLENS_SPIRV_VAL} ${PASSLENS_PTXAS})
foreach(device checker IN ZIP_LISTS devices checkers)
  add_test(NAME valid-kernels.${device}
           COMMAND Python3::Interpreter ${CMAKE_CURRENT_SOURCE_DIR}/gpu/Inputs/check_kernels.py
                   $<TARGET_FILE:passlens> ${device} ${checker} ${CMAKE_CURRENT_SOURCE_DIR})
  set_tests_properties(valid-kernels.${device} PROPERTIES SKIP_RETURN_CODE 77)
endforeach()

foreach(entry execute memory)
  if(IS_DIRECTORY ${CMAKE_CURRENT_SOURCE_DIR}/${entry})
    add_test(NAME lit.${entry}.vulkan
             COMMAND ${PASSLENS_LIT} -sv --param device=vulkan ${CMAKE_CURRENT_BINARY_DIR}/${entry})
  endif()
endforeach()
