# Not as an imported target: its -pthread would not fit the precompiled header.
pkg_check_modules(RE2 REQUIRED re2)

passlens_add_library(runs
  SOURCES Comparison.cpp LineMatcher.cpp PassReplay.cpp Search.cpp
  LINKS passlens_sources ${RE2_LINK_LIBRARIES})
target_include_directories(passlens_runs SYSTEM PRIVATE ${RE2_INCLUDE_DIRS})
