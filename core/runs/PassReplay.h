// Runs one step's pass again in a worker, on the IR of the step before, to look inside it.
#pragma once

#include "core/diff/Diff.h"
#include "core/sources/Session.h"
#include "core/worker/Replay.h"

#include <stop_token>

namespace passlens {

struct RewriteList {
  std::vector<Rewrite> rewrites;
  /// In a sentence, if the pass did not end as it was recorded, or ended badly.
  std::string note;
};

/// Making one runs nothing. Each method starts a worker and blocks.
class PassReplay {
public:
  /// `flags` are the user's own: plugins and the time limit come from there, never from the trace.
  /// The worker is confined, so the pass cannot write files, start programs or load code.
  static llvm::Expected<PassReplay> of(const TraceView &trace, size_t step, SourceOptions flags);

  llvm::Expected<RewriteList> list(const std::stop_token &stop = {}) const;

  /// Calls `take` with the diff of each of `rewrites`, which are in the order of list().
  llvm::Error diff(llvm::ArrayRef<Rewrite> rewrites,
                   llvm::function_ref<void(size_t index, diff::Diff)> take,
                   const std::stop_token &stop = {}) const;

private:
  struct Outcome;
  llvm::Expected<Outcome> run(std::vector<uint64_t> moments,
                              llvm::function_ref<void(Rewrite)> onRewrite,
                              llvm::function_ref<void(MomentText)> onText,
                              const std::stop_token &stop) const;

  std::shared_ptr<const Step> before, after;
  SourceOptions flags;
};

/// "FoldAddOfZero", or words for a change outside any pattern.
std::string nameRewrite(const Rewrite &rewrite);
/// "arith.addi in @main, line 4"
std::string placeRewrite(const Rewrite &rewrite);

} // namespace passlens
