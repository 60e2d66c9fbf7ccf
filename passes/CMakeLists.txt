include(${PROJECT_SOURCE_DIR}/cmake/TableGen.cmake)

# Passes spend their time inside libMLIR, so optimizing them would only slow the build.
add_compile_options(-O0)
# Generated code is included as "passes/FOLDER/NAME.inc".
include_directories(SYSTEM ${PROJECT_BINARY_DIR})

passlens_add_pch(passlens_mlir_pch Precompiled.h passlens_mlir)

# Each folder adds its sources. Dialects use one another's types, so they are one library.
# It takes the objects of core/support, whose library would link a second copy of LLVM's Support
# library, with a second set of flags.
add_library(passlens_passes STATIC Registration.cpp $<TARGET_OBJECTS:passlens_support>)
target_link_libraries(passlens_passes PUBLIC passlens_mlir)
passlens_use_pch(passlens_passes passlens_mlir_pch)

foreach(folder util flow check input stream hal rt codegen verify pipeline recorder program catalog
               reduce)
  add_subdirectory(${folder})
endforeach()
