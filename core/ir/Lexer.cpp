#include "core/ir/Lexer.h"

#include "llvm/ADT/StringExtras.h"

#include <array>

namespace passlens::ir {
namespace {

constexpr std::array<bool, 256> kWordCharacters = [] {
  std::array<bool, 256> table{};
  for (int c = 0; c < 256; ++c)
    table[c] = (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z') || (c >= '0' && c <= '9') ||
               c == '_' || c == '$' || c == '.' || c >= 0x80;
  return table;
}();

bool isWordCharacter(char c) { return kWordCharacters[static_cast<unsigned char>(c)]; }
char at(llvm::StringRef text, size_t offset) { return offset < text.size() ? text[offset] : '\0'; }

size_t endOfWord(llvm::StringRef text, size_t offset) {
  while (offset < text.size() && isWordCharacter(text[offset]))
    ++offset;
  return offset;
}

size_t endOfDigits(llvm::StringRef text, size_t offset) {
  while (llvm::isDigit(at(text, offset)))
    ++offset;
  return offset;
}

/// The name after `%`, `^`, `#` or `!`, which can hold dashes, as `%c-1` does.
size_t endOfName(llvm::StringRef text, size_t offset) {
  size_t end = endOfWord(text, offset);
  if (llvm::isDigit(at(text, offset)))
    return end;
  while (at(text, end) == '-' && at(text, end + 1) != '>')
    end = endOfWord(text, end + 1);
  return end;
}

size_t endOfNumber(llvm::StringRef text, size_t offset) {
  size_t end = endOfWord(text, offset);
  bool signedExponent = llvm::toLower(text[end - 1]) == 'e' &&
                        (at(text, end) == '+' || at(text, end) == '-') &&
                        llvm::isDigit(at(text, end + 1));
  return signedExponent ? endOfDigits(text, end + 1) : end;
}

/// `offset` follows the opening quote. A string that is not closed ends with its line.
size_t endOfString(llvm::StringRef text, size_t offset) {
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

} // namespace

TokenKind Lexer::scan() {
  size_t begin = position;
  auto take = [&](TokenKind kind, size_t end) {
    position = end;
    return kind;
  };
  if (begin >= text.size())
    return take(TokenKind::End, begin);

  char first = text[begin];
  size_t rest = begin + 1;
  if (llvm::isDigit(first))
    return take(TokenKind::Number, endOfNumber(text, begin));
  if (isWordCharacter(first))
    return take(TokenKind::Word, endOfWord(text, rest));

  char second = at(text, rest);
  auto takeName = [&](TokenKind kind, size_t end) {
    return take(end == rest ? TokenKind::Punctuation : kind, end);
  };
  switch (first) {
  case '\n':
    return take(TokenKind::Newline, rest);
  case '"':
    return take(TokenKind::String, endOfString(text, rest));
  case '%': {
    size_t end = endOfName(text, rest);
    if (end > rest && at(text, end) == '#' && llvm::isDigit(at(text, end + 1)))
      end = endOfDigits(text, end + 1);
    return takeName(TokenKind::Value, end);
  }
  case '^':
    return takeName(TokenKind::Block, endOfName(text, rest));
  case '!':
    return takeName(TokenKind::Type, endOfName(text, rest));
  case '#':
    if (second == '-' && at(text, rest + 1) == '}')
      return take(TokenKind::Punctuation, rest + 2);
    return takeName(TokenKind::Attribute, endOfName(text, rest));
  case '@':
    return takeName(TokenKind::Symbol,
                    second == '"' ? endOfString(text, rest + 1) : endOfWord(text, rest));
  case '/':
    if (second == '/')
      return take(TokenKind::Comment, std::min(text.find('\n', rest), text.size()));
    break;
  case '{':
    if (second == '-' && at(text, rest + 1) == '#')
      return take(TokenKind::Punctuation, rest + 2);
    break;
  case '-':
  case '=':
    if (second == '>')
      return take(TokenKind::Punctuation, rest + 1);
    break;
  case ':':
    if (second == ':')
      return take(TokenKind::Punctuation, rest + 1);
    break;
  default:
    break;
  }
  return take(TokenKind::Punctuation, rest);
}

Token Lexer::nextSignificant() {
  Token token = next();
  while (token.kind == TokenKind::Newline || token.kind == TokenKind::Comment)
    token = next();
  return token;
}

void Lexer::skipGroup() {
  Brackets open;
  open.push(text[position - 1]);
  while (open.depth() > 0) {
    Token token = next();
    if (token.kind == TokenKind::End)
      return;
    open.accept(punctuation(token));
  }
}

void Brackets::accept(char c) {
  if (c == '(' || c == '[' || c == '{' || c == '<')
    return push(c);
  if (c == '>' && innermost() == '<')
    return open.pop_back();
  if (c != ')' && c != ']' && c != '}')
    return;
  // A `<` that is still open here was a comparison.
  while (innermost() == '<')
    open.pop_back();
  if (!open.empty())
    open.pop_back();
}

} // namespace passlens::ir
