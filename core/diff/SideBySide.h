#pragma once

#include <future>

namespace passlens::diff {

/// Does the work of the two sides of a diff, on two threads if there are `ops` enough to pay.
template <typename Left, typename Right>
void sideBySide(size_t ops, const Left &left, const Right &right) {
  constexpr size_t kOpsWorthAThread = 4096;
  auto other =
      std::async(ops < kOpsWorthAThread ? std::launch::deferred : std::launch::async, left);
  right();
  other.get();
}

} // namespace passlens::diff
