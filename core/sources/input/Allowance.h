#pragma once

#include "llvm/ADT/StringRef.h"
#include "llvm/Support/Error.h"

namespace passlens::logs {

/// Applies the limits to a pipe or a compressed file, whose size is not known in advance and which
/// would otherwise fill the disk.
class Allowance {
public:
  /// Takes the next `block` of unpacked bytes, when `packedBytes` have been read in all.
  llvm::Error spend(llvm::StringRef name, llvm::StringRef block, uint64_t packedBytes);

private:
  /// The counts are since the last dump header: a real log repeats itself so much that only its
  /// headers tell it from a bomb.
  uint64_t unpacked = 0, packedAtHeader = 0;
  uint64_t lineBytes = 0;
  bool isFirst = true, isUnknownBinary = false;
};

} // namespace passlens::logs
