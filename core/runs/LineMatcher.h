#pragma once

#include "llvm/ADT/StringRef.h"
#include "llvm/Support/Error.h"

#include <memory>

namespace re2 {
class RE2;
} // namespace re2

namespace passlens {

/// The lines of a text that match, and the first of them.
struct LineMatches {
  size_t count = 0;
  /// From 0.
  uint32_t line = 0;
  std::string excerpt;
};

/// Matches a regular expression against each line of a text. Each thread needs its own.
class LineMatcher {
public:
  static llvm::Error check(llvm::StringRef pattern);
  explicit LineMatcher(llvm::StringRef pattern);
  ~LineMatcher();

  LineMatches find(llvm::StringRef text) const;

private:
  /// Adds the matches in the lines from `begin` to `end`.
  void findBetween(llvm::StringRef text, size_t begin, size_t end, LineMatches &found) const;

  std::unique_ptr<re2::RE2> regex;
  /// In lower case. If there are any, each line that matches holds one of them.
  std::vector<std::string> clues;
};

} // namespace passlens
