// Guesses about custom syntax that hold for every dialect that we have seen printed.
#pragma once

#include "core/ir/Lexer.h"

namespace passlens::ir {

/// Whether a word without a dot names an op of a default dialect, as `return` does.
bool isShortOpName(llvm::StringRef word);

/// Whether a word at the start of a line continues the op before it, as `case` and `else` do.
bool isContinuationWord(llvm::StringRef word);

/// Whether a `{` opens a region rather than a dictionary or a list. `rest` stands just after it.
bool opensRegion(Lexer rest, llvm::StringRef previousToken);

/// Whether the word `loc` starts the location of an op or an argument, and is no part of an
/// attribute. `rest` stands just after it.
bool startsLocation(Lexer rest, llvm::StringRef previousToken, const Brackets &open);

/// Whether `//` is part of an attribute or a type, as in `#lab.url<http://a>`.
inline bool isFalseComment(llvm::StringRef comment, const Brackets &open) {
  return open.holds('<') && comment.contains('>');
}

/// Adds the dialect that the printer leaves out inside `parentName`.
llvm::StringRef fullOpName(llvm::StringRef name, llvm::StringRef parentName);

/// `call` for `func.call`.
inline llvm::StringRef lastComponent(llvm::StringRef opName) {
  return opName.substr(opName.rfind('.') + 1);
}

/// A string token without its quotes, with its escapes as they are.
inline llvm::StringRef unquote(llvm::StringRef token) {
  if (token.consume_front("\""))
    token.consume_back("\"");
  return token;
}

/// What the inside of a string token stands for.
std::string decodeEscapes(llvm::StringRef escaped);

/// Whether an attribute or type token is an alias rather than a dialect's own.
inline bool isAliasName(llvm::StringRef token) { return !token.contains('.'); }

} // namespace passlens::ir
