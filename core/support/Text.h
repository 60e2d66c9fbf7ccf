#pragma once

#include "llvm/ADT/StringRef.h"

#include <string>

namespace passlens {

/// `text` with invalid UTF-8 and every control character but newline and tab written as `\1B`, so
/// that it cannot drive a terminal.
std::string terminalSafe(llvm::StringRef text);

/// Text as an editor saved it, as UTF-8 with `\n` line ends and no byte-order mark.
std::string decodeText(std::string bytes);

/// Whether `bytes` start as MLIR's bytecode does, and so must not be decoded as text.
inline bool isMlirBytecode(llvm::StringRef bytes) { return bytes.starts_with("ML\xEFR"); }

} // namespace passlens
