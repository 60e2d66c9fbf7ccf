// A run that shares its first steps with another, and goes on from other IR or with other passes.
#pragma once

#include "core/trace/Trace.h"

#include <optional>

namespace passlens {

/// The names of the step with the user's edit, and of the one that shows that MLIR prints a log's
/// IR in another way than the log has it.
constexpr llvm::StringLiteral kEditStepName = "edit", kReprintStepName = "reprint";

/// Whether it is one of those two, which no pipeline can run.
inline bool startsFork(const PassInfo &step) {
  return step.argument.empty() && (step.name == kEditStepName || step.name == kReprintStepName);
}

/// Set as `SourceOptions::fork`, it makes a Session that leaves `parent` as it is.
struct Fork {
  std::shared_ptr<const TraceView> parent;
  /// This many of the parent's steps are kept. The last of them is one that did not fail.
  size_t sharedSteps = 0;
  /// The whole module after the user's edit. Without it, the last shared step is the input.
  std::optional<std::string> ir;
  /// What runs next. Only `argument`, `options`, `nesting` and `phase` count.
  std::vector<PassInfo> passes;
  /// As `SessionView::hasOwnPasses`. Other passes may be a stranger's, and are confined.
  bool hasOwnPasses = false;

  /// "IR edited at step 3", "Pipeline changed after step 3"
  std::string describe() const {
    if (!sharedSteps)
      return "Input edited";
    return (ir ? "IR edited at step " : "Pipeline changed after step ") +
           std::to_string(sharedSteps - 1);
  }
};

} // namespace passlens
