passlens_add_unit_test(analysis
  SOURCES ControlFlowTest.cpp DevicesTest.cpp DiffOutputTest.cpp DiffPropertyTest.cpp DiffTest.cpp
          DocumentTest.cpp DrawingTest.cpp KnownLinesTest.cpp LayoutTest.cpp RandomProgram.cpp
  LINKS passlens_devices passlens_diff passlens_graph)
