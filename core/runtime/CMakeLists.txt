# Values, reports, and the side that starts the compiler and the runner.
passlens_add_library(runtime
  SOURCES CompiledProgram.cpp ReportOutput.cpp ReportTransport.cpp RunFlags.cpp
          values/Compare.cpp values/Literal.cpp values/Npy.cpp values/Strided.cpp values/Tensor.cpp
          values/Types.cpp values/ValueFlags.cpp verify/Verification.cpp
  LINKS passlens_support CLI11::CLI11 LLVMTargetParser)
# Optimizing the argument parser would only slow the build.
set_source_files_properties(RunFlags.cpp PROPERTIES COMPILE_OPTIONS -O0 SKIP_PRECOMPILE_HEADERS ON)

# The side that loads a program and serves its calls.
passlens_add_library(execution
  SOURCES calls/BufferCalls.cpp calls/CheckCall.cpp calls/CompilerSupport.cpp calls/ContextCalls.cpp
          calls/DeviceCalls.cpp calls/RunnerUtils.cpp
          devices/CpuDevice.cpp devices/Device.cpp devices/Devices.cpp devices/ThreadPool.cpp
          execution/Call.cpp execution/Crash.cpp execution/HostSupport.cpp execution/Libraries.cpp
          execution/Program.cpp execution/Runner.cpp
          cuda/Cuda.cpp
          gpu/CommandStream.cpp gpu/GpuBuffer.cpp gpu/GpuDevice.cpp gpu/Heap.cpp gpu/OpenGpu.cpp
          verify/Evidence.cpp verify/Judge.cpp verify/Site.cpp verify/Verifier.cpp
          vulkan/Abilities.cpp vulkan/Instance.cpp vulkan/LogicalDevice.cpp vulkan/Vulkan.cpp
          vulkan/VulkanQueue.cpp
  LINKS passlens_runtime LLVMBinaryFormat ${CMAKE_DL_LIBS})
# For upstream's RunnerUtils.h, which needs no library.
target_include_directories(passlens_execution SYSTEM PRIVATE ${MLIR_INCLUDE_DIRS})
# Headers only: the drivers are opened at run time.
find_path(PASSLENS_VULKAN_HEADERS vulkan/vulkan_core.h REQUIRED)
find_path(PASSLENS_SPIRV_HEADERS spirv/unified1/spirv.hpp REQUIRED)
target_include_directories(passlens_execution SYSTEM PUBLIC
                           ${PASSLENS_VULKAN_HEADERS} ${PASSLENS_SPIRV_HEADERS})

install(DIRECTORY include/ TYPE INCLUDE)
