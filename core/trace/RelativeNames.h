// Most of what sets printed IR apart from the lines before it, and from the step before, is the
// numbers in names such as `%1204` and `^bb37`. As distances from the last definition they repeat.
#pragma once

#include "llvm/ADT/StringRef.h"

#include <string>

namespace passlens {

/// Takes any bytes at all. docs/trace-format.md describes the result.
void makeNamesRelative(llvm::StringRef text, std::string &appendTo);

/// False if `stored` is damaged.
[[nodiscard]] bool restoreNames(llvm::StringRef stored, std::string &appendTo);

} // namespace passlens
