# Libraries that more than one folder uses. A folder finds its own beside its target.

find_package(MLIR REQUIRED CONFIG HINTS /usr/lib/llvm-22/lib/cmake/mlir)
if(NOT LLVM_VERSION_MAJOR EQUAL 22)
  message(FATAL_ERROR "passlens needs MLIR 22, but ${MLIR_DIR} holds ${LLVM_VERSION}. "
                      "Set MLIR_DIR to the lib/cmake/mlir folder of an MLIR 22.")
endif()
find_package(PkgConfig REQUIRED)
find_package(Threads REQUIRED)
find_package(nlohmann_json 3.11 REQUIRED)
find_package(CLI11 REQUIRED)

# The static Support library alone: libLLVM would bring the code generators with it.
add_library(passlens_llvm_support INTERFACE)
target_include_directories(passlens_llvm_support SYSTEM INTERFACE ${LLVM_INCLUDE_DIRS})
target_link_libraries(passlens_llvm_support INTERFACE LLVMSupport)

add_library(passlens_mlir INTERFACE)
target_include_directories(passlens_mlir SYSTEM INTERFACE ${LLVM_INCLUDE_DIRS} ${MLIR_INCLUDE_DIRS})
target_link_libraries(passlens_mlir INTERFACE MLIR LLVM)

find_program(CCACHE_PROGRAM ccache)
if(CCACHE_PROGRAM AND NOT CMAKE_CXX_COMPILER_LAUNCHER)
  # ccache's manual asks for these settings where there are precompiled headers.
  set(CMAKE_CXX_COMPILER_LAUNCHER
      ${CMAKE_COMMAND} -E env CCACHE_DEPEND=1 CCACHE_INODECACHE=1
      CCACHE_SLOPPINESS=pch_defines,time_macros,include_file_mtime,include_file_ctime
      ${CCACHE_PROGRAM})
  add_compile_options("$<$<CXX_COMPILER_ID:Clang>:SHELL:-Xclang -fno-pch-timestamp>")
endif()
