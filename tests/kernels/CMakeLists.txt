foreach(script contractions math_functions rows)
  foreach(device cpu vulkan)
    add_test(NAME kernels.${script}.${device}
             COMMAND ${PASSLENS_NUMPY_PYTHON} -B ${CMAKE_CURRENT_SOURCE_DIR}/${script}.py
                     $<TARGET_FILE:passlens> --device ${device})
  endforeach()
endforeach()
