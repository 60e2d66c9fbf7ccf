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

/// A word may hold many assignments. Quoting hides where a value ends, so the rest of the word
/// goes with any but a plain one in a shell's line. Inside a word only capitals count: pass options
/// are spelled `top-down=1`.
std::string withoutValues(llvm::StringRef word, bool isShellLine) {
  for (size_t at = 0; at < word.size(); ++at) {
    if (at > 0 && !llvm::StringRef(" \t\n;&|('\"=").contains(word[at - 1]))
      continue;
    llvm::StringRef name = word.substr(at, assignmentLength(word.substr(at)));
    if (name.empty() || (at > 0 && llvm::any_of(name, llvm::isLower)))
      continue;
    llvm::StringRef rest = word.substr(at + name.size()).drop_while([](char c) {
      return llvm::isAlnum(c) || llvm::StringRef("_-+./:,").contains(c);
    });
    bool goesOn = isShellLine && rest.starts_with(' ') &&
                  word.take_front(at).find_first_of("'\"\\") == llvm::StringRef::npos;
    return (word.take_front(at) + name + "...").str() + (goesOn ? withoutValues(rest, true) : "");
  }
  return word.str();
}

} // namespace

std::string describeCommand(llvm::ArrayRef<std::string> words) {
  std::vector<std::string> shown;
  for (auto [index, word] : llvm::enumerate(words))
    shown.push_back(withoutValues(word, index > 0 && words[index - 1] == "-c"));
  return llvm::join(shown, " ");
}

} // namespace passlens
