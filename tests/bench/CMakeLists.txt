
add_executable(layout-bench EXCLUDE_FROM_ALL LayoutBench.cpp)
target_link_libraries(layout-bench PRIVATE passlens_graph)
# Otherwise the linker would take this file's slow copies of std:: functions.
target_compile_options(layout-bench PRIVATE -O2)
