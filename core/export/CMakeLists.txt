passlens_add_library(export SOURCES JsonExport.cpp MlirExport.cpp SymbolExport.cpp LINKS passlens_trace)
