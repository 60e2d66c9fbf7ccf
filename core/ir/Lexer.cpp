#include "core/ir/Lexer.h"

#include "core/ir/Characters.h"

namespace passlens::ir {
namespace {

size_t endOfNumber(llvm::StringRef text, size_t offset) {
  size_t end = endOfWord(text, offset);
  bool signedExponent = llvm::toLower(text[end - 1]) == 'e' &&
                        (characterAt(text, end) == '+' || characterAt(text, end) == '-') &&
                        llvm::isDigit(characterAt(text, end + 1));
  return signedExponent ? endOfDigits(text, end + 1) : end;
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

  char second = characterAt(text, rest);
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
    if (end > rest && hasElement(text, end))
      end = endOfDigits(text, end + 1);
    return takeName(TokenKind::Value, end);
  }
  case '^':
    return takeName(TokenKind::Block, endOfName(text, rest));
  case '!':
    return takeName(TokenKind::Type, endOfName(text, rest));
  case '#':
    if (second == '-' && characterAt(text, rest + 1) == '}')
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
    if (second == '-' && characterAt(text, rest + 1) == '#')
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
