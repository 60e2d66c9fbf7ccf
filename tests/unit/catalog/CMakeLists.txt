passlens_add_unit_test(catalog SOURCES CatalogTest.cpp ProseTest.cpp LINKS passlens_catalog)
add_dependencies(catalog-tests passlens-opt)
# The catalog looks for its texts in ../share from the program that uses it.
file(CREATE_LINK ../share ${PROJECT_BINARY_DIR}/tests/share SYMBOLIC)

find_package(Python3 REQUIRED COMPONENTS Interpreter)
set(write_reference Python3::Interpreter ${PROJECT_SOURCE_DIR}/passes/catalog/reference.py
                    $<TARGET_FILE:passlens> ${PROJECT_SOURCE_DIR})
add_custom_target(reference COMMAND ${write_reference} DEPENDS passlens passlens-opt VERBATIM)
add_test(NAME reference-is-current COMMAND ${write_reference} --check)
