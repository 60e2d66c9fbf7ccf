passlens_add_unit_test(reduce SOURCES ReduceTest.cpp LINKS passlens_reduce)
