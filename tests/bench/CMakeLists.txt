add_executable(history-bench EXCLUDE_FROM_ALL HistoryBench.cpp)
target_link_libraries(history-bench PRIVATE passlens_history passlens_sources)
target_compile_options(history-bench PRIVATE -O2)

add_executable(layout-bench EXCLUDE_FROM_ALL LayoutBench.cpp)
target_link_libraries(layout-bench PRIVATE passlens_graph)
# Otherwise the linker would take this file's slow copies of std:: functions.
target_compile_options(layout-bench PRIVATE -O2)
