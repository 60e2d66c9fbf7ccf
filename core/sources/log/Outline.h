// Finds ops by the printer's indentation, which is many times quicker than reading their tokens.
#pragma once

#include "llvm/ADT/STLFunctionalExtras.h"
#include "llvm/ADT/StringRef.h"

#include <vector>

namespace passlens::logs {

/// Bounds the recursion into modules within modules.
constexpr unsigned kMaxNesting = 12;

/// An op that is printed as whole lines.
struct PrintedOp {
  /// From its indentation to its last newline.
  llvm::StringRef text;
  /// As spelled, so perhaps without its dialect. Empty for an op with results.
  llvm::StringRef name;
  /// Without `@` and quotes.
  llvm::StringRef symbol;
  size_t lines = 0;

  static PrintedOp read(llvm::StringRef text, size_t lines);

  bool isGeneric() const;
  /// Whether it may hold ops that passes run on: it has a body, and is not a function.
  bool isContainer() const;
  /// Whether `other` has this op's name and symbol.
  bool isNamedAs(const PrintedOp &other) const;
  /// Equal for ops that are named alike.
  uint64_t key() const;
  /// `builtin.module` for `module`.
  llvm::StringRef fullName() const;
  /// `func.func @main`
  std::string describe() const;
};

/// The name of the op without results that starts `line`, or nothing.
llvm::StringRef leadingOpName(llvm::StringRef line);

/// Whether `line` is the `}` of a region, rather than of an attribute that spans lines.
inline bool closesRegion(llvm::StringRef line) {
  return line.consume_front("}") && !line.starts_with('>') && !line.starts_with(']');
}

/// The ops directly inside `op`.
std::vector<PrintedOp> childrenOf(const PrintedOp &op);

/// Visits the ops in `op` and in the containers within it, in the order of the text.
void forEachNestedOp(const PrintedOp &op, llvm::function_ref<void(const PrintedOp &)> visit,
                     unsigned depth = 0);

/// Visits each `@symbol` in `text`, until `visit` returns false.
void forEachMention(llvm::StringRef text, llvm::function_ref<bool(llvm::StringRef)> visit);

} // namespace passlens::logs
