// What would change this IR? Each registered pass is run alone on a step, in a child process.
#pragma once

#include "core/diff/Diff.h"
#include "core/sources/Session.h"

#include <stop_token>

namespace passlens::catalog {

struct Trial {
  enum class Outcome { Changed, Failed, Crashed, Hung, Unchanged };

  std::string argument;
  /// The pass, nested on the ops that it runs on: `func.func(affine-loop-fusion)`.
  std::string pipeline;
  Outcome outcome = Outcome::Unchanged;
  /// A summary of the change, or what went wrong.
  std::string detail;
  /// Of the changed IR.
  uint64_t resultHash = 0;
};

/// Passes that end alike: many do no more than fold constants and drop dead ops on their way.
using TrialGroup = std::vector<Trial>;

/// Changes come first, the rarest of them foremost, then failures. The order of `trials` has no
/// bearing on the result.
std::vector<TrialGroup> groupTrials(std::vector<Trial> trials);

struct TrialResult {
  Trial trial;
  /// Only for a pass that changes the IR.
  std::optional<diff::Diff> diff;
  /// The number of passes that are tried in all.
  size_t count = 0;
};

/// Tries the passes named by `arguments`, or all if there are none, with their default options.
/// `onResult` is called as each ends. Plugins and the limits for one pass are those of `flags`.
llvm::Error tryPasses(const Step &step, llvm::ArrayRef<std::string> arguments,
                      const SourceOptions &flags, llvm::function_ref<void(TrialResult)> onResult,
                      const std::stop_token &stop = {});

/// "changed", "failed" and so on.
llvm::StringRef toString(Trial::Outcome outcome);

} // namespace passlens::catalog
