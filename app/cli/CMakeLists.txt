file(GLOB sources CONFIGURE_DEPENDS *.cpp)
add_executable(passlens ${sources})
target_link_libraries(passlens PRIVATE
  CLI11::CLI11 passlens_catalog passlens_debug passlens_devices passlens_export passlens_graph
  passlens_notes passlens_reduce passlens_runtime passlens_sources passlens_window)
# LLVM's Support library names Z3, which is slow to load and never called.
target_link_options(passlens PRIVATE LINKER:--as-needed)
passlens_use_pch(passlens passlens_core_pch)
# CLI11 is slow to optimize. At -O0 the linker would take its slow copies of std:: functions for all.
set_source_files_properties(Arguments.cpp
                            PROPERTIES COMPILE_OPTIONS -O1 SKIP_PRECOMPILE_HEADERS ON)
set_source_files_properties(Main.cpp PROPERTIES
                            COMPILE_DEFINITIONS PASSLENS_VERSION="${PROJECT_VERSION}")
