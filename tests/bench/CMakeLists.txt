add_executable(history-bench EXCLUDE_FROM_ALL HistoryBench.cpp)
target_link_libraries(history-bench PRIVATE passlens_history passlens_sources)
target_compile_options(history-bench PRIVATE -O2)
