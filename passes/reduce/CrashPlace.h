#pragma once

#include "llvm/ADT/ArrayRef.h"

#include <vector>

namespace passlens::reduce {

/// Where a process crashed. It compares addresses, so only those of forks of this process.
class CrashPlace {
public:
  /// A stack that fills this many frames is taken to have overflowed.
  static constexpr size_t mostFrames = 256;

  CrashPlace() = default;
  /// `stack` is what `backtrace` gave in a handler of a signal or of `exit`.
  explicit CrashPlace(llvm::ArrayRef<void *> stack);

  bool isSame(const CrashPlace &other) const;

private:
  /// The innermost frames, each once, so that the depth of a recursion does not count.
  std::vector<void *> innermost;
  /// The frames of a very deep recursion. Which of them hits the end of the stack is chance.
  std::vector<void *> cycle;
};

} // namespace passlens::reduce
