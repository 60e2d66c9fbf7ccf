#include "core/ir/Lexer.h"
#include "core/ir/Syntax.h"

#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringExtras.h"

namespace passlens::ir {
namespace {

bool isShapedType(llvm::StringRef word) {
  return llvm::is_contained({"tensor", "memref", "vector", "complex", "tuple"}, word);
}

bool isScalarType(llvm::StringRef word) {
  if (llvm::is_contained({"index", "none", "bf16", "tf32"}, word))
    return true;
  if (word.consume_front("f")) // Also f8E4M3FN and its kind.
    word = word.split('E').first;
  else if (!word.consume_front("i") && !word.consume_front("si") && !word.consume_front("ui"))
    return false;
  return !word.empty() && llvm::all_of(word, llvm::isDigit);
}

/// `4x8xf32`, or the `xf32` after a `?`.
bool isShape(llvm::StringRef word) {
  if (word.starts_with("0x") && llvm::all_of(word.drop_front(2), llvm::isHexDigit))
    return false;
  return word.ltrim("0123456789").starts_with("x");
}

} // namespace

std::vector<Token> highlightLine(llvm::StringRef line) {
  std::vector<Token> tokens;
  Lexer lexer(line);
  // An op's name comes first on its line, or after its results.
  bool expectsName = true;
  char previous = '\0';
  for (Token token = lexer.next(); token.kind != TokenKind::End; token = lexer.next()) {
    llvm::StringRef word = lexer.spelling(token);
    char c = lexer.punctuation(token);
    char follower = lexer.punctuation(lexer.peek());
    bool inNamePosition = expectsName && (tokens.empty() || previous == '=');
    expectsName = expectsName && (token.kind == TokenKind::Value || c == ',' || c == ':' ||
                                  c == '=' || (token.kind == TokenKind::Number && previous == ':'));
    bool isWord = token.kind == TokenKind::Word;
    if (isWord && word == "loc" && follower == '(') {
      lexer.nextSignificant();
      lexer.skipGroup();
      token = {TokenKind::Location, {token.span.begin, lexer.offset()}};
    } else if (isWord && follower == '=') {
      token.kind = TokenKind::AttributeName;
    } else if (inNamePosition && (isWord ? word.contains('.') || isShortOpName(word)
                                         : token.kind == TokenKind::String && follower == '(')) {
      token.kind = TokenKind::OpName;
    } else if (c == '?' || (isWord && (isScalarType(word) || isShapedType(word))) ||
               ((token.kind == TokenKind::Number || previous == '?' || previous == '*') &&
                isShape(word))) {
      token.kind = TokenKind::Type;
    }
    previous = c;
    tokens.push_back(token);
  }
  return tokens;
}

} // namespace passlens::ir
