add_executable(passlens-run Main.cpp OlderLibc.cpp)
# Programs call into the runner, so it keeps and exports what nothing in it uses.
target_link_libraries(passlens-run PRIVATE $<LINK_LIBRARY:WHOLE_ARCHIVE,passlens_execution>)
target_link_options(passlens-run PRIVATE
                    LINKER:--dynamic-list=${CMAKE_CURRENT_SOURCE_DIR}/exports.list LINKER:--gc-sections)
# The runner is copied to machines that have only a driver. LLVM's targets would bring z3 and more.
target_link_options(passlens-run PRIVATE LINKER:--as-needed -static-libstdc++)
set_target_properties(passlens-run PROPERTIES LINK_DEPENDS ${CMAKE_CURRENT_SOURCE_DIR}/exports.list)
target_compile_options(passlens-run PRIVATE -O0)
target_compile_definitions(passlens-run PRIVATE PASSLENS_VERSION="${PROJECT_VERSION}")
