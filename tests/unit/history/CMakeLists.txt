passlens_add_unit_test(history SOURCES HistoryTest.cpp NamesTest.cpp LINKS passlens_history passlens_sources)
add_dependencies(history-tests passlens-opt)
