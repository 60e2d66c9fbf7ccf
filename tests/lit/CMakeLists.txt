find_program(PASSLENS_LIT NAMES lit llvm-lit HINTS ${LLVM_TOOLS_BINARY_DIR} REQUIRED)
configure_file(lit.site.cfg.py.in lit.site.cfg.py @ONLY)

# One CTest test for each folder of lit tests.
file(GLOB entries CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} *)
foreach(entry ${entries})
  if(IS_DIRECTORY ${CMAKE_CURRENT_SOURCE_DIR}/${entry} AND NOT entry MATCHES "^(Inputs|__pycache__)$")
    add_test(NAME lit.${entry} COMMAND ${PASSLENS_LIT} -sv ${CMAKE_CURRENT_BINARY_DIR}/${entry})
  endif()
endforeach()

foreach(entry execute memory)
  if(IS_DIRECTORY ${CMAKE_CURRENT_SOURCE_DIR}/${entry})
    add_test(NAME lit.${entry}.vulkan
             COMMAND ${PASSLENS_LIT} -sv --param device=vulkan ${CMAKE_CURRENT_BINARY_DIR}/${entry})
  endif()
endforeach()
