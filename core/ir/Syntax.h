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

/// Whether an attribute or type token is an alias rather than a dialect's own.
inline bool isAliasName(llvm::StringRef token) { return !token.contains('.'); }

} // namespace passlens::ir
