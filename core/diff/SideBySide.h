#pragma once

#include "llvm/Support/Parallel.h"

namespace passlens::diff {

/// Does the work of the two sides of a diff, on two threads if there are `ops` enough to pay.
template <typename Left, typename Right>
void sideBySide(size_t ops, const Left &left, const Right &right) {
  constexpr size_t kOpsWorthAThread = 4096;
  if (ops < kOpsWorthAThread) {
    left();
    return right();
  }
  // A new thread can wait for milliseconds on its parent's core. One of a pool starts at once.
  llvm::parallel::TaskGroup group;
  group.spawn(left);
  right();
}

} // namespace passlens::diff
