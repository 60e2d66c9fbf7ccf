// Looking inside a pass. MLIR announces each attempt of a pattern and each run of a pass on an op.
// A moment is the start or the end of one of those; moment 0 is the input.
#pragma once

#include <cstdint>
#include <optional>
#include <string>

namespace passlens {

/// A change to the IR between two moments.
struct Rewrite {
  /// The pattern's name. Empty for a change outside any pattern, such as a fold.
  std::string pattern;
  /// The op that the pattern or else the pass was given, and the symbol around it.
  std::string op, symbol;
  /// The line of the pass's input that the op has, or was made from. From 1; 0 is unknown.
  uint32_t line = 0;
  uint64_t from = 0, to = 0;
};

/// The module in the middle of a pass.
struct MomentText {
  uint64_t moment = 0;
  std::string generic;
  /// Only IR that verifies is safe to print in its custom form.
  std::optional<std::string> custom;
};

} // namespace passlens
