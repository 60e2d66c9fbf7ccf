find_program(PASSLENS_TBLGEN mlir-tblgen HINTS ${LLVM_TOOLS_BINARY_DIR} REQUIRED)

# passlens_tablegen(SOURCE.td OUTPUT.inc FLAGS...) generates code for passlens_passes.
function(passlens_tablegen source output)
  set(generated ${CMAKE_CURRENT_BINARY_DIR}/${output})
  list(TRANSFORM MLIR_INCLUDE_DIRS PREPEND -I OUTPUT_VARIABLE includes)
  add_custom_command(
    OUTPUT ${generated}
    COMMAND ${PASSLENS_TBLGEN} ${ARGN} ${includes} -I${PROJECT_SOURCE_DIR} --write-if-changed
            ${CMAKE_CURRENT_SOURCE_DIR}/${source} -o ${generated} -d ${generated}.d
    VERBATIM
    DEPENDS ${source}
    DEPFILE ${generated}.d)
  file(RELATIVE_PATH name ${PROJECT_BINARY_DIR} ${generated})
  string(MAKE_C_IDENTIFIER ${name} name)
  add_custom_target(${name} DEPENDS ${generated})
  add_dependencies(passlens_passes ${name})
endfunction()

# passlens_dialect(NAME DIALECT [TYPES] [ATTRS]) turns NAME.td into NAME{Dialect,Ops,Types,Attrs}.{h,cpp}.inc.
function(passlens_dialect name dialect)
  cmake_parse_arguments(PARSE_ARGV 2 ARG "TYPES;ATTRS" "" "")
  set(extensions h cpp)
  set(parts decls defs)
  foreach(extension part IN ZIP_LISTS extensions parts)
    passlens_tablegen(${name}.td ${name}Dialect.${extension}.inc -gen-dialect-${part} -dialect=${dialect})
    passlens_tablegen(${name}.td ${name}Ops.${extension}.inc -gen-op-${part} "-op-include-regex=^${dialect}[.]")
    if(ARG_TYPES)
      passlens_tablegen(${name}.td ${name}Types.${extension}.inc -gen-typedef-${part} -typedefs-dialect=${dialect})
    endif()
    if(ARG_ATTRS)
      passlens_tablegen(${name}.td ${name}Attrs.${extension}.inc -gen-attrdef-${part} -attrdefs-dialect=${dialect})
    endif()
  endforeach()
endfunction()
