// Finds the first pass that changes what a program computes, by running the IR of several steps.
#pragma once

#include "core/reduce/Case.h"
#include "core/runtime/RunOptions.h"

namespace passlens::reduce {

/// Reordering a sum moves a large result by more than any absolute tolerance.
constexpr double defaultRelativeTolerance = 1e-4;

/// One step that was tried.
struct Probe {
  enum class Verdict { Reference, Same, Differs, Skipped };

  size_t step = 0;
  Verdict verdict = Verdict::Skipped;
  /// What differs, or why it was skipped.
  std::string detail;
};

/// The word of the command line and of JSON.
llvm::StringRef toString(Probe::Verdict verdict);

struct Bisection {
  /// In the order in which they were tried.
  std::vector<Probe> probes;
  /// The step that is being tried.
  std::optional<size_t> trying;
  /// The steps that may have changed the result: one, or more if all but the last were skipped.
  /// Empty if none was found.
  std::vector<size_t> suspects;

  /// Null if the step was not tried.
  const Probe *find(size_t step) const;
  /// A sentence on what was found, and then others on what that leaves open.
  std::string headline(const TraceView &trace) const;
  std::string explanation(const TraceView &trace) const;
};

using OnProbe = llvm::function_ref<void(const Bisection &)>;

/// Searches `steps`, which rise. `probe` must call the first one that it can run the reference.
llvm::Expected<Bisection> searchSteps(llvm::ArrayRef<size_t> steps, bool triesEveryStep,
                                      llvm::function_ref<llvm::Expected<Probe>(size_t)> probe,
                                      OnProbe onProgress);

/// Searches the finished steps of a run. `options` give the call and the tolerances.
llvm::Expected<Bisection> bisect(const Origin &origin, runtime::RunOptions options,
                                 bool triesEveryStep, OnProbe onProgress,
                                 const std::stop_token &stop = {});

} // namespace passlens::reduce
