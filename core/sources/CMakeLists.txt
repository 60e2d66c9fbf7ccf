pkg_check_modules(ARCHIVE REQUIRED IMPORTED_TARGET GLOBAL libarchive>=3.4)

passlens_add_library(sources
  SOURCES Autopsy.cpp Compiler.cpp Content.cpp Folder.cpp ForkedRun.cpp LogReader.cpp
          LogRecording.cpp Reproducer.cpp Session.cpp Source.cpp SourceFiles.cpp SymbolHistory.cpp
          WhatIf.cpp Worker.cpp
          input/Allowance.cpp input/Input.cpp input/MappedFile.cpp
          log/Aliases.cpp log/Cleaning.cpp log/Compare.cpp log/Dump.cpp log/Header.cpp
          log/Indentation.cpp log/Messages.cpp log/Outline.cpp log/Scanner.cpp
          rebuild/Chronicle.cpp rebuild/Distincts.cpp rebuild/ModuleTree.cpp rebuild/PassTable.cpp
          rebuild/Rebuilder.cpp rebuild/Rendering.cpp rebuild/Snapshots.cpp rebuild/StepList.cpp
          rebuild/Timeline.cpp
  LINKS passlens_devices passlens_history passlens_symbol_export passlens_trace PkgConfig::ARCHIVE)
