add_executable(passlens-run Main.cpp)
# Programs call into the runner, so it keeps and exports what nothing in it uses.
target_link_libraries(passlens-run PRIVATE $<LINK_LIBRARY:WHOLE_ARCHIVE,passlens_execution>)
target_link_options(passlens-run PRIVATE
                    LINKER:--dynamic-list=${CMAKE_CURRENT_SOURCE_DIR}/exports.list LINKER:--gc-sections)
set_target_properties(passlens-run PROPERTIES LINK_DEPENDS ${CMAKE_CURRENT_SOURCE_DIR}/exports.list)
target_compile_options(passlens-run PRIVATE -O0)
