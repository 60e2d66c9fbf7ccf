#include "core/ir/Syntax.h"

#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/StringSwitch.h"

namespace passlens::ir {

bool isShortOpName(llvm::StringRef word) {
  static constexpr llvm::StringLiteral kNames[] = {
      "return", "call", "call_indirect", "constant", "module",
      "func",   "br",   "cond_br",       "yield",    "unrealized_conversion_cast"};
  return llvm::is_contained(kNames, word);
}

bool isContinuationWord(llvm::StringRef word) {
  static constexpr llvm::StringLiteral kWords[] = {
      "case",  "default",    "else",      "do",   "cond", "reducer", "ins",
      "outs",  "attributes", "iter_args", "step", "to",   "into",    "with",
      "await", "on",         "loc",       "ro",   "wo",   "rw"};
  return llvm::is_contained(kWords, word);
}

bool opensRegion(Lexer rest, llvm::StringRef previousToken) {
  if (previousToken == "attributes")
    return false;
  Token first = rest.next();
  bool onNextLine = first.kind == TokenKind::Newline || first.kind == TokenKind::Comment;
  if (onNextLine)
    first = rest.nextSignificant();
  Token second = rest.nextSignificant();
  char follower = rest.punctuation(second);
  switch (first.kind) {
  case TokenKind::End:
  case TokenKind::Block:
    return true;
  case TokenKind::String:
    return follower == '(';
  case TokenKind::Value:
    // `{%a, %b = ` starts an op, and `{%a, %b}` lists extents.
    while (second.kind == TokenKind::Value || second.kind == TokenKind::Number || follower == ',' ||
           follower == ':') {
      second = rest.nextSignificant();
      follower = rest.punctuation(second);
    }
    return follower == '=';
  case TokenKind::Word: {
    llvm::StringRef word = rest.spelling(first);
    if (follower == '=' || follower == ',' || isContinuationWord(word))
      return false;
    if (follower != '}')
      return onNextLine || word.contains('.') || isShortOpName(word);
    llvm::StringRef last = lastComponent(word);
    return onNextLine || last == "return" || last == "yield" || last == "terminator";
  }
  default:
    return onNextLine && rest.punctuation(first) == '}';
  }
}

bool startsLocation(Lexer rest, llvm::StringRef previousToken, const Brackets &open) {
  // A `<` that nothing closes was a comparison.
  if (rest.punctuation(rest.nextSignificant()) != '(' || open.holds('{') || open.holds('[') ||
      (open.holds('<') && rest.restOfLine().contains('>')))
    return false;
  if (open.holds('(') || previousToken.starts_with('%'))
    return true;
  // An op's own location comes last.
  rest.skipGroup();
  return !llvm::is_contained({"->", ":", "loc"}, rest.spelling(rest.next()));
}

std::string decodeEscapes(llvm::StringRef escaped) {
  std::string text;
  for (llvm::StringRef rest = escaped; !rest.empty(); rest = rest.drop_front()) {
    uint8_t byte = rest.front();
    if (byte == '\\' && rest.size() > 2 && llvm::tryGetHexFromNibbles(rest[1], rest[2], byte)) {
      rest = rest.drop_front(2);
    } else if (byte == '\\' && rest.size() > 1) {
      rest = rest.drop_front();
      byte = rest.front() == 'n' ? '\n' : rest.front() == 't' ? '\t' : rest.front();
    }
    text += static_cast<char>(byte);
  }
  return text;
}

llvm::StringRef fullOpName(llvm::StringRef name, llvm::StringRef parentName) {
  if (name == "module")
    return "builtin.module";
  if (name == "unrealized_conversion_cast")
    return "builtin.unrealized_conversion_cast";
  if (parentName != "func.func")
    return name;
  return llvm::StringSwitch<llvm::StringRef>(name)
      .Case("return", "func.return")
      .Case("call", "func.call")
      .Case("call_indirect", "func.call_indirect")
      .Case("constant", "func.constant")
      .Default(name);
}

} // namespace passlens::ir
