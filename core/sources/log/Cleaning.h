// Undoes what terminals and CI systems add to a log.
#pragma once

#include "llvm/ADT/STLFunctionalExtras.h"
#include "llvm/ADT/StringRef.h"

#include <string>

namespace passlens::logs {

constexpr char kEscape = '\x1B';
constexpr llvm::StringLiteral kByteOrderMark = "\xEF\xBB\xBF";
constexpr llvm::StringLiteral kNoBreakSpace = "\xC2\xA0", kFence = "```";

std::string withoutColours(llvm::StringRef text);
/// MLIR escapes these in strings, so in a dump they are the work of a mail or chat program.
std::string withoutNoBreakSpaces(llvm::StringRef text);

/// Whether `text` was taken from the source of a web page, with `&lt;` for each `<`.
bool isHtmlEscaped(llvm::StringRef text);
std::string withoutHtmlEscapes(llvm::StringRef text);

/// Whether a blank line follows each line, as when CR LF was taken for two line ends. `body` is
/// what follows a header.
bool isDoubleSpaced(llvm::StringRef body);

inline bool hasColoursOrReturns(llvm::StringRef text) {
  return text.contains(kEscape) || text.contains('\r');
}

/// Whether the lines of `text` start like `prefix`, but for the numbers and words of a timestamp.
bool linesHavePrefix(llvm::StringRef text, llvm::StringRef prefix);

/// Gives each line of `text` without its line end, its colours, and a start like `prefix`.
void forEachCleanLine(llvm::StringRef text, llvm::StringRef prefix,
                      llvm::function_ref<void(llvm::StringRef)> visit);

} // namespace passlens::logs
