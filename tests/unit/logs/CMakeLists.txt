passlens_add_unit_test(logs
  SOURCES LiveLogTest.cpp LogPropertyTest.cpp LogTest.cpp
  LINKS passlens_ir passlens_sources)
