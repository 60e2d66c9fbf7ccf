#pragma once

#include "core/reduce/Case.h"
#include "core/worker/Reduction.h"

namespace passlens::reduce {

/// `module` is the smallest so far, and is empty until there is one.
struct Reduction : ReductionReport {
  /// How many modules there have been.
  size_t version = 0;
  /// Why it ended early, if it was not asked to.
  std::string problem;

  /// "from 1203 ops to 3"
  std::string describeGain() const;
};

/// Shrinks the case's module while the same failure remains. `onProgress` is called several times a
/// second. After a stop request, the result is what had been reached.
llvm::Expected<Reduction> reduceCase(const Case &failing,
                                     llvm::function_ref<void(const Reduction &)> onProgress,
                                     const std::stop_token &stop = {});

/// The case to reduce for a step that is not ok: its pass alone if that fails in the same way, and
/// otherwise all the passes from the input on. `first` gets the first of their steps.
llvm::Expected<Case> isolateFailure(const Origin &origin, size_t step, size_t &first,
                                    const std::stop_token &stop = {});

} // namespace passlens::reduce
