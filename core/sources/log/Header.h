// The line that MLIR prints above each dump.
#pragma once

#include "llvm/ADT/STLFunctionalExtras.h"
#include "llvm/ADT/StringRef.h"

#include <optional>
#include <string>

namespace passlens::logs {

enum class Moment : uint8_t {
  Before,
  After,
  Failed,
  /// Part of the way through the pass that is running, as Triton's pipeliner prints.
  Inside,
};

struct Header {
  Moment moment = Moment::After;
  llvm::StringRef name, argument, options;
  /// With module scope, the op that the pass ran on. The dump then shows the whole module.
  llvm::StringRef scopeOp, scopeSymbol;
  /// What stands before the header on its line, such as a CI timestamp.
  llvm::StringRef prefix;
};

/// `line` without what terminals and mail programs add.
std::string plainHeader(llvm::StringRef line);

/// The start of the dump, if `line` is a header that has lost its line end. Else it is empty.
llvm::StringRef irAfterHeader(llvm::StringRef line);

/// Reads a line that plainHeader() has cleaned.
std::optional<Header> parseHeader(llvm::StringRef line);

/// The first line of `text` that is a header, without its line end. Empty if there is none.
llvm::StringRef findHeaderLine(llvm::StringRef text);
/// The same, for a caller that has its own way to tell a header from a line that says `IR Dump`.
llvm::StringRef findHeaderLine(llvm::StringRef text,
                               llvm::function_ref<bool(llvm::StringRef)> isHeader);

/// Whether `text` has a header within a string of JSON.
bool hasQuotedHeader(llvm::StringRef text);

/// Whether `text` has a header of LLVM's pass managers.
bool hasLlvmHeader(llvm::StringRef text);

} // namespace passlens::logs
