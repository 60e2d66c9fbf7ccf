// Where the names and strings of printed MLIR end. All of it is inline, so that the worker and the
// log reader can scan text without linking the lexer.
#pragma once

#include "llvm/ADT/StringExtras.h"

#include <array>

namespace passlens::ir {

inline constexpr std::array<bool, 256> kWordCharacters = [] {
  std::array<bool, 256> table{};
  for (int c = 0; c < 256; ++c)
    table[c] = (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z') || (c >= '0' && c <= '9') ||
               c == '_' || c == '$' || c == '.' || c >= 0x80;
  return table;
}();

/// The number after this is only the printer's name for an attribute that equals no other.
inline constexpr llvm::StringLiteral kDistinctOpening = "distinct[";

inline bool isWordCharacter(char c) { return kWordCharacters[static_cast<unsigned char>(c)]; }

/// 0 past the end.
inline char characterAt(llvm::StringRef text, size_t offset) {
  return offset < text.size() ? text.data()[offset] : '\0';
}

/// A bare identifier, or the name after `@`.
inline size_t endOfWord(llvm::StringRef text, size_t offset) {
  while (isWordCharacter(characterAt(text, offset)))
    ++offset;
  return offset;
}

inline size_t endOfDigits(llvm::StringRef text, size_t offset) {
  while (llvm::isDigit(characterAt(text, offset)))
    ++offset;
  return offset;
}

/// The name after `%`, `^`, `#` or `!`, which can hold dashes, as `%c-1` does.
inline size_t endOfName(llvm::StringRef text, size_t offset) {
  size_t end = endOfWord(text, offset);
  while (characterAt(text, end) == '-' && characterAt(text, end + 1) != '>' &&
         !llvm::isDigit(characterAt(text, offset)))
    end = endOfWord(text, end + 1);
  return end;
}

/// Whether `#1` follows a value's name that ends at `offset`.
inline bool hasElement(llvm::StringRef text, size_t offset) {
  return characterAt(text, offset) == '#' && llvm::isDigit(characterAt(text, offset + 1));
}

/// Whether the digits between the two texts are those of a `distinct[0]<...>`.
inline bool surroundDistinctNumber(llvm::StringRef before, llvm::StringRef after) {
  return before.consume_back(kDistinctOpening) && after.starts_with("]<") &&
         (before.empty() || !isWordCharacter(before.back()));
}

/// `offset` follows the opening quote. A string that is not closed ends with its line.
inline size_t endOfString(llvm::StringRef text, size_t offset) {
  while (true) {
    size_t quote = std::min(text.find('"', offset), text.size());
    llvm::StringRef body = text.slice(offset, quote);
    if (size_t newline = body.find('\n'); newline != llvm::StringRef::npos)
      return offset + newline;
    if (quote == text.size())
      return quote;
    offset = quote + 1;
    if ((body.size() - body.rtrim('\\').size()) % 2 == 0)
      return offset;
  }
}

/// The `%0`, `^bb0`, `#map` or `!type` that starts `text`.
inline llvm::StringRef leadingName(llvm::StringRef text) {
  return text.take_front(endOfName(text, 1));
}

/// The string that starts `text`, with its quotes.
inline llvm::StringRef leadingString(llvm::StringRef text) {
  return text.take_front(endOfString(text, 1));
}

} // namespace passlens::ir
