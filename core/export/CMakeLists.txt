find_package(ZLIB REQUIRED)

# Sources need only this part, and so do not bring the catalog and the graphs with them.
passlens_add_library(symbol_export SOURCES SymbolExport.cpp LINKS passlens_trace)

passlens_add_library(export
  SOURCES Export.cpp Extract.cpp JsonExport.cpp MarkdownExport.cpp MlirExport.cpp PatchExport.cpp
          html/Code.cpp html/Page.cpp html/Pictures.cpp html/Pool.cpp html/Steps.cpp
  LINKS passlens_catalog passlens_graph passlens_notes passlens_symbol_export ZLIB::ZLIB)

file(GLOB parts CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/assets/export/*)
set(folder ${PROJECT_BINARY_DIR}/share/passlens/export)
list(TRANSFORM parts REPLACE "^.*/" "${folder}/" OUTPUT_VARIABLE copies)
add_custom_command(OUTPUT ${copies} DEPENDS ${parts} COMMENT "Copying the parts of the HTML export"
                   COMMAND ${CMAKE_COMMAND} -E copy ${parts} ${folder} VERBATIM)
add_custom_target(passlens_page_parts DEPENDS ${copies})
add_dependencies(passlens_export passlens_page_parts)
