pkg_check_modules(MD4C REQUIRED IMPORTED_TARGET GLOBAL md4c)

passlens_add_library(catalog
  SOURCES Catalog.cpp GenericDiff.cpp Inspector.cpp MachineCode.cpp Pages.cpp Prose.cpp Trials.cpp
  LINKS passlens_diff passlens_trace PkgConfig::MD4C)
add_dependencies(passlens_catalog passlens_catalog_texts)
