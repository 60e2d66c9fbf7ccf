# These visit every op after every pass, so unlike the passes they are optimized.
set(optimized AliasSurvey.cpp Identities.cpp LocationTags.cpp OpList.cpp Printout.cpp Recorder.cpp
              RewriteWatcher.cpp Shares.cpp StandIns.cpp)
set_source_files_properties(${optimized} PROPERTIES COMPILE_OPTIONS -O2 SKIP_PRECOMPILE_HEADERS ON)

# The objects of core, not its libraries: those link a second copy of LLVM's Support library.
add_library(passlens_recorder STATIC
  ${optimized} Confinement.cpp Crashes.cpp Diagnostics.cpp Footprint.cpp MemoryWatch.cpp
  PassWatcher.cpp PipelineSteps.cpp Plugins.cpp Statistics.cpp Stepper.cpp Symbolizer.cpp
  WorkerMain.cpp
  $<TARGET_OBJECTS:passlens_support> $<TARGET_OBJECTS:passlens_worker>)
pkg_check_modules(seccomp REQUIRED IMPORTED_TARGET libseccomp)
target_link_libraries(passlens_recorder PUBLIC passlens_passes PkgConfig::seccomp Threads::Threads)
passlens_use_pch(passlens_recorder passlens_mlir_pch)
