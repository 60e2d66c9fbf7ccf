pkg_check_modules(TRACE_STORE REQUIRED IMPORTED_TARGET GLOBAL sqlite3>=3.36 libzstd>=1.4)

passlens_add_library(trace
  SOURCES Compression.cpp Database.cpp NoteTable.cpp Pack.cpp Publishing.cpp Reading.cpp
          RelativeNames.cpp Schema.cpp Snapshot.cpp StepRow.cpp Trace.cpp TraceFile.cpp Untrusted.cpp
  LINKS passlens_diff passlens_support passlens_worker PkgConfig::TRACE_STORE)
set_source_files_properties(Schema.cpp PROPERTIES
                            COMPILE_DEFINITIONS PASSLENS_VERSION="${PROJECT_VERSION}")
