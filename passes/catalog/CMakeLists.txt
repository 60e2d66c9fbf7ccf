add_library(passlens_inspection STATIC InspectMain.cpp Placement.cpp RegisteredPasses.cpp Trials.cpp)
target_link_libraries(passlens_inspection PUBLIC passlens_recorder)
passlens_use_pch(passlens_inspection passlens_mlir_pch)

# The texts that core/catalog reads. They are installed with the other assets.
add_executable(describe-ods DescribeOds.cpp)
target_link_libraries(describe-ods PRIVATE LLVMTableGen passlens_llvm_support)
set_target_properties(describe-ods PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR})

find_path(PASSLENS_UPSTREAM_ODS mlir/Pass/PassBase.td HINTS ${MLIR_INCLUDE_DIRS} REQUIRED)
set(origins passlens upstream)
set(folders ${PROJECT_SOURCE_DIR}/passes ${PASSLENS_UPSTREAM_ODS}/mlir)
set(destination ${PROJECT_BINARY_DIR}/share/passlens/catalog)
file(MAKE_DIRECTORY ${destination})
set(texts)
foreach(origin folder IN ZIP_LISTS origins folders)
  file(GLOB_RECURSE definitions ${folder}/*.td)
  set(outputs ${destination}/${origin}-passes.json ${destination}/${origin}-ir.json)
  add_custom_command(
    OUTPUT ${outputs}
    COMMAND describe-ods ${folder} ${destination}/${origin} ${PASSLENS_UPSTREAM_ODS} ${PROJECT_SOURCE_DIR}
    DEPENDS describe-ods ${definitions}
    COMMENT "Describing the passes and ops of ${origin}" VERBATIM)
  list(APPEND texts ${outputs})
endforeach()
add_custom_target(passlens_catalog_texts DEPENDS ${texts})
