#include "views/teach/CodeTokens.h"

#include "llvm/ADT/StringExtras.h"

namespace passlens::views {
namespace {

using enum ir::TokenKind;

bool isInWord(char c) { return llvm::isAlnum(c) || llvm::StringRef("_.$%-").contains(c); }

ir::TokenKind kindOf(llvm::StringRef word, bool isLabel, bool hasInstruction) {
  if (isLabel || word.starts_with(".L") || word.starts_with("$L"))
    return Block;
  if (word.starts_with("%"))
    return Value;
  if (llvm::StringRef digits = word.ltrim("$-"); !digits.empty() && llvm::isDigit(digits.front()))
    return Number;
  return hasInstruction || !llvm::isAlpha(word.front()) ? Word : OpName;
}

} // namespace

std::vector<ir::Token> highlightMachineCode(llvm::StringRef line, llvm::StringRef commentStart) {
  std::vector<ir::Token> tokens;
  bool hasInstruction = false;
  for (llvm::StringRef rest = line.ltrim(); !rest.empty();) {
    size_t begin = line.size() - rest.size(), size = 1;
    ir::TokenKind kind = Punctuation;
    if (rest.starts_with(commentStart)) {
      std::tie(kind, size) = std::pair(Comment, rest.size());
    } else if (rest.front() == '"') {
      std::tie(kind, size) = std::pair(String, std::min(rest.find('"', 1), rest.size() - 1) + 1);
    } else if (llvm::StringRef word = rest.take_while(isInWord); !word.empty()) {
      size = word.size();
      kind = kindOf(word, rest.drop_front(size).starts_with(":"), hasInstruction);
      hasInstruction |= kind == OpName || kind == Word;
    }
    tokens.push_back({kind, {begin, begin + size}});
    rest = rest.drop_front(size).ltrim();
  }
  return tokens;
}

} // namespace passlens::views
