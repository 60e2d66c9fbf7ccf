// Tokens of printed MLIR. No token spans lines, so any line can be lexed alone.
#pragma once

#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/SmallVector.h"
#include "llvm/ADT/StringRef.h"

#include <cstdint>
#include <vector>

namespace passlens::ir {

/// The bytes [begin, end) of some text.
struct Span {
  size_t begin = 0;
  size_t end = 0;

  size_t size() const { return end - begin; }
  bool contains(size_t offset) const { return begin <= offset && offset < end; }
  llvm::StringRef in(llvm::StringRef text) const { return {text.data() + begin, size()}; }
  bool operator==(const Span &) const = default;
};

enum class TokenKind : uint8_t {
  End,
  Newline,
  Punctuation,
  Word,      ///< A bare identifier.
  Value,     ///< `%0`, `%0#1`
  Block,     ///< `^bb0`
  Symbol,    ///< `@main`, `@"a b"`
  Attribute, ///< `#map`, `#hal.device.target`
  Type,      ///< `!hal.buffer`; from highlightLine also `tensor`, `f32` and `4x8xf32`
  Number,
  String,
  Comment,
  OpName,        ///< Only from highlightLine.
  AttributeName, ///< Only from highlightLine: the word before `=`.
  Location,      ///< Only from highlightLine: a whole `loc(...)`.
};

struct Token {
  TokenKind kind = TokenKind::End;
  Span span;
};

/// Accepts any bytes. Copy it to look ahead.
class Lexer {
public:
  explicit Lexer(llvm::StringRef text, size_t offset = 0) : text(text), position(offset) {}

  /// The next token, with comments and line ends.
  Token next() {
    // Inline, as a token that is returned through memory stalls the processor when it is copied.
    while (position < text.size() &&
           (text[position] == ' ' || text[position] == '\t' || text[position] == '\r'))
      ++position;
    size_t begin = position;
    TokenKind kind = scan();
    return {kind, {begin, position}};
  }
  /// The next token that is neither a comment nor a line end.
  Token nextSignificant();
  /// Moves past the bracket that closes the one just read, or to the end of the text.
  void skipGroup();

  llvm::StringRef spelling(Token token) const { return token.span.in(text); }
  /// The character of a one-character punctuation token, and 0 for any other token.
  char punctuation(Token token) const {
    return token.kind == TokenKind::Punctuation && token.span.size() == 1 ? text[token.span.begin]
                                                                          : '\0';
  }
  /// The next significant token, which is left unread.
  Token peek() const { return Lexer(*this).nextSignificant(); }
  size_t offset() const { return position; }
  llvm::StringRef restOfLine() const { return text.slice(position, text.find('\n', position)); }

private:
  /// Moves past the token that starts here.
  TokenKind scan();

  llvm::StringRef text;
  size_t position;
};

/// The brackets that are open at some point: `(`, `[`, `{` and `<`.
class Brackets {
public:
  /// Opens or closes one if `c` is a bracket.
  void accept(char c);
  void push(char c) { open.push_back(c); }
  void clear() { open.clear(); }
  size_t depth() const { return open.size(); }
  bool holds(char c) const { return llvm::is_contained(open, c); }
  char innermost() const { return open.empty() ? '\0' : open.back(); }

private:
  llvm::SmallVector<char, 16> open;
};

/// The tokens of one line, classified for colouring. Only white space lies between them.
std::vector<Token> highlightLine(llvm::StringRef line);

} // namespace passlens::ir
