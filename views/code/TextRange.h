// Selected text.
#pragma once

#include "llvm/ADT/StringRef.h"

#include <string>

namespace passlens::views {

/// A place in a line as it is shown, which is with its huge constants folded.
struct TextPosition {
  static constexpr size_t kLineEnd = std::string::npos;

  uint32_t line = 0;
  size_t offset = 0;
  std::string shownLine;
};

struct TextRange {
  TextPosition from, to;

  /// The part of the unfolded `text` that it stands for. An end inside a fold takes in the fold.
  llvm::StringRef in(llvm::StringRef text) const;
};

} // namespace passlens::views
