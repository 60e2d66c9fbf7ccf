passlens_add_unit_test(export SOURCES ExportTest.cpp LINKS passlens_export)
