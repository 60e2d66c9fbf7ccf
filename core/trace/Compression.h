#pragma once

#include "llvm/ADT/StringRef.h"

#include <optional>
#include <string>

namespace passlens {

enum class Effort : uint8_t {
  /// For weights, in which there is little to find.
  Least,
  Usual,
  /// Also looks far back, where the earlier version of each of many functions lies.
  Far,
  /// A third smaller, in five times as long.
  Most,
};

/// One zstd frame with its size and a checksum. What it shares with `base` costs almost nothing.
std::string compress(llvm::StringRef bytes, llvm::StringRef base = {},
                     Effort effort = Effort::Usual);

/// Needs the same `base`. Gives nothing for a damaged frame.
std::optional<std::string> decompress(llvm::StringRef frame, llvm::StringRef base = {});

/// The same for what is read as soon as a trace is opened. It refuses a small frame of huge
/// content.
std::optional<std::string> decompressListing(llvm::StringRef frame);

} // namespace passlens
