passlens_add_unit_test(faults SOURCES FindingsTest.cpp LeftoversTest.cpp LimitsTest.cpp LINKS passlens_sources)
