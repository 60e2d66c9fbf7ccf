# Has a folder of its own, which lit tests put on LD_LIBRARY_PATH.
add_library(mock-cuda SHARED MockCuda.cpp)
set_target_properties(mock-cuda PROPERTIES OUTPUT_NAME cuda SUFFIX .so.1 NO_SONAME ON
                      LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/tests/mock-cuda)

pkg_check_modules(SpirvTools REQUIRED IMPORTED_TARGET SPIRV-Tools)
passlens_add_unit_test(gpu
  SOURCES DeviceTest.cpp DriverApiTest.cpp HeapTest.cpp TestKernel.cpp VulkanTest.cpp
  LINKS passlens_execution PkgConfig::SpirvTools)
add_dependencies(gpu-tests mock-cuda)
set_source_files_properties(DeviceTest.cpp PROPERTIES
                            COMPILE_DEFINITIONS MOCK_CUDA="$<TARGET_FILE:mock-cuda>")

find_path(PASSLENS_CUDA_HEADERS cuda.h PATHS /usr/local/cuda/include)
if(PASSLENS_CUDA_HEADERS)
  set_source_files_properties(DriverApiTest.cpp PROPERTIES
                              COMPILE_OPTIONS "-idirafter;${PASSLENS_CUDA_HEADERS}")
endif()
