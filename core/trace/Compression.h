#pragma once

#include "llvm/ADT/StringRef.h"

#include <optional>
#include <string>

namespace passlens {

/// One zstd frame with its size and a checksum. What it shares with `base` costs almost nothing.
std::string compress(llvm::StringRef bytes, llvm::StringRef base = {});

/// Needs the same `base`. Gives nothing for a damaged frame.
std::optional<std::string> decompress(llvm::StringRef frame, llvm::StringRef base = {});

} // namespace passlens
