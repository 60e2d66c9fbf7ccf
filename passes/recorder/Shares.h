// Printing is most of what recording costs. So the top-level ops that do not decide the module's
// aliases are printed in shares, each as a module of its own, on all cores.
#pragma once

#include "passes/recorder/AliasSurvey.h"
#include "passes/recorder/Printout.h"

namespace passlens::recorder {

struct Share {
  /// Indices of parts of the OpList, ascending.
  std::vector<size_t> parts;
  size_t opCount = 0;
  /// Otherwise it is printed without looking for any.
  bool hasAliases = false;
  std::optional<Printout> printout;
};

/// Prints those of the `wanted` parts for which that saves time. `prepare` is called for each
/// first.
std::vector<Share> printShares(const OpList &list, llvm::ArrayRef<size_t> wanted,
                               AliasSurvey &survey, llvm::function_ref<void(size_t)> prepare);

} // namespace passlens::recorder
