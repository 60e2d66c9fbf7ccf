passlens_add_library(export SOURCES JsonExport.cpp MlirExport.cpp LINKS passlens_trace)
