// Numbers and names as people like to read them.
#pragma once

#include "llvm/ADT/StringRef.h"

#include <cstdint>
#include <string>

namespace passlens::views {

/// "12,345"
std::string formatCount(uint64_t count);
/// "1 line", "12,345 lines"
std::string formatCount(uint64_t count, llvm::StringRef noun);
/// "999", "12.3k", "4.5M"
std::string formatShortCount(uint64_t count);
/// "42 µs", "0.4 ms", "12 ms", "3.4 s"
std::string formatSeconds(double seconds);
/// A symbol's name as its author wrote it. MLIR prints what is not ASCII as escapes.
std::string formatSymbol(llvm::StringRef printed);
/// "12 B", "3.4 MB"
std::string formatBytes(uint64_t bytes);

} // namespace passlens::views
