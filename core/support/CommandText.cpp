#include "core/support/CommandText.h"

#include "llvm/ADT/StringExtras.h"

namespace passlens {
namespace {

/// The length of the `NAME=` that starts `text`, or 0.
size_t assignmentLength(llvm::StringRef text) {
  llvm::StringRef name = text.take_while([](char c) { return llvm::isAlnum(c) || c == '_'; });
  bool assigns =
      !name.empty() && !llvm::isDigit(name[0]) && text.substr(name.size()).starts_with('=');
  return assigns ? name.size() + 1 : 0;
}

/// A word may be a whole line for a shell. Quoting hides where a value ends there, so the rest of
/// the word goes with it. Inside a word only capitals count: pass options are spelled `top-down=1`.
std::string withoutValue(llvm::StringRef word) {
  for (size_t at = 0; at < word.size(); ++at) {
    if (at > 0 && !llvm::StringRef(" \t\n;&|('\"=").contains(word[at - 1]))
      continue;
    llvm::StringRef name = word.substr(at, assignmentLength(word.substr(at)));
    if (!name.empty() && (at == 0 || llvm::none_of(name, llvm::isLower)))
      return (word.take_front(at) + name + "...").str();
  }
  return word.str();
}

} // namespace

std::string describeCommand(llvm::ArrayRef<std::string> words) {
  return llvm::join(llvm::map_range(words, withoutValue), " ");
}

} // namespace passlens
