// MLIR's locations and diagnostics, in the trace's terms.
#pragma once

#include "passes/recorder/LocationTags.h"

namespace mlir {
class Diagnostic;
} // namespace mlir

namespace passlens::recorder {

SourceLocation describe(mlir::Location location);

struct PlacedOp {
  llvm::StringRef name;
  OpId id, origin;
  /// In the snapshot, from 1. An op that is not printed has the line of its parent.
  uint32_t line;
};

/// Keeps one step's diagnostics until its snapshot is there to say which lines they are about.
class StepDiagnostics {
public:
  /// `tags` is null while there is no module yet.
  const Diagnostic &add(const mlir::Diagnostic &diagnostic, LocationTags *tags);
  bool empty() const { return diagnostics.empty(); }
  std::vector<Diagnostic> take(llvm::ArrayRef<PlacedOp> ops);

private:
  Diagnostic convert(const mlir::Diagnostic &diagnostic, LocationTags *tags);

  std::vector<Diagnostic> diagnostics;
  /// For each diagnostic and each of its notes, the op whose tag it had.
  std::vector<OpId> subjects;
};

} // namespace passlens::recorder
