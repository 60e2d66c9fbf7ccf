#pragma once

#include "core/ir/Chain.h"

#include <map>

namespace passlens::graph {

/// A line on which ranges are painted over each other, in amortized logarithmic time.
class Skyline {
public:
  /// Paints [begin, end) with `value`, and visits each value that showed there.
  template <typename Visit>
  void paint(int64_t begin, int64_t end, uint32_t value, Visit visit) {
    auto last = split(end);
    auto first = split(begin);
    for (auto part = first; part != last; ++part)
      if (part->second != ir::kNone)
        visit(part->second);
    first->second = value;
    parts.erase(std::next(first), last);
  }

private:
  std::map<int64_t, uint32_t>::iterator split(int64_t at) {
    auto next = parts.upper_bound(at);
    return parts.emplace_hint(next, at, std::prev(next)->second);
  }

  /// By where each starts.
  std::map<int64_t, uint32_t> parts{{INT64_MIN, ir::kNone}};
};

} // namespace passlens::graph
