#pragma once

#include "core/sources/Session.h"
#include "core/sources/Source.h"

namespace passlens::reduce {

/// A run that is open, and what its user has allowed.
struct Origin {
  std::shared_ptr<const TraceView> trace;
  /// The plugins and the limits.
  SourceOptions flags;
  /// As `SessionView::hasOwnPasses`.
  bool hasOwnPasses = false;
};

/// A module, and the passes to run on it.
struct Case {
  ModuleSource module;
  /// The pipeline, the plugins, the limits and the confinement.
  SourceOptions flags;
};

/// The IR before step `first`, and the passes from there to step `last`.
llvm::Expected<Case> caseOfSteps(const Origin &origin, size_t first, size_t last);

/// `module`, as MLIR prints it, in the form that `mlir-opt --run-reproducer` takes.
std::string makeReproducer(std::string module, llvm::StringRef pipeline);

} // namespace passlens::reduce
