// Shortens huge constants for display.
#pragma once

#include "core/ir/Lexer.h"

#include <string>
#include <vector>

namespace passlens::ir {

/// Whether a line is too short to hold anything to fold.
bool isShortLine(llvm::StringRef line);

/// The line with the middle of each long string or `dense<...>` replaced by "…12.3 MB…". The result
/// is at most a few thousand bytes. Takes time linear in the line, so cache it for huge ones.
std::string foldLine(llvm::StringRef line);

/// The same, but keeps the start of the first of the sorted `marks` in each folded part visible,
/// and moves the marks to their places in the result.
std::string foldLine(llvm::StringRef line, std::vector<Span> &marks);

} // namespace passlens::ir
