// Numbers as people like to read them.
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
/// "0.42 ms", "12 ms", "3.4 s"
std::string formatSeconds(double seconds);
/// "12 B", "3.4 MB"
std::string formatBytes(uint64_t bytes);

} // namespace passlens::views
