// A run that shares its first steps with another, and goes on from other IR or with other passes.
#pragma once

#include "core/trace/Trace.h"

#include <optional>

namespace passlens {

/// What the step that holds the user's edit is called. It is no pass, so it has no argument.
constexpr llvm::StringLiteral kEditStepName = "edit";

/// Set as `SourceOptions::fork`, it makes a Session that leaves `parent` as it is.
struct Fork {
  std::shared_ptr<const TraceView> parent;
  /// This many of the parent's steps are kept. None of them may have failed.
  size_t sharedSteps = 0;
  /// The whole module after the user's edit. Without it, the last shared step is the input.
  std::optional<std::string> ir;
  /// What runs next. Only `argument`, `options`, `nesting` and `phase` count.
  std::vector<PassInfo> passes;
  /// The spellings of the passes that the user wrote. Any other may come from a stranger's file,
  /// and is refused if it can write files or start programs.
  std::vector<std::string> typed;

  /// "IR edited at step 3", "Pipeline changed after step 3"
  std::string describe() const {
    if (!sharedSteps)
      return "Input edited";
    return (ir ? "IR edited at step " : "Pipeline changed after step ") +
           std::to_string(sharedSteps - 1);
  }
};

} // namespace passlens
