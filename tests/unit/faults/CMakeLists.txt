passlens_add_unit_test(faults SOURCES LeftoversTest.cpp LimitsTest.cpp LINKS passlens_sources)
