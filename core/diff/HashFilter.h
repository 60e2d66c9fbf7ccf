#pragma once

#include "llvm/ADT/SmallVector.h"

#include <bit>

namespace passlens::diff {

/// A set of hashes that also holds a few others by chance, but never lacks one of its own.
class HashFilter {
public:
  explicit HashFilter(size_t capacity)
      : words(std::bit_ceil(capacity / 8 + 8)), mask(words.size() - 1) {}

  void insert(uint64_t hash) {
    uint64_t mixed = spread(hash);
    words.data()[(mixed >> 24) & mask] |= bitsOf(mixed);
  }
  bool contains(uint64_t hash) const {
    uint64_t mixed = spread(hash);
    return (words.data()[(mixed >> 24) & mask] & bitsOf(mixed)) == bitsOf(mixed);
  }

private:
  static uint64_t spread(uint64_t hash) { return hash * 0x9E3779B97F4A7C15; }
  static uint64_t bitsOf(uint64_t mixed) {
    return uint64_t{1} << (mixed >> 58) | uint64_t{1} << (mixed >> 52 & 63) |
           uint64_t{1} << (mixed >> 46 & 63);
  }

  llvm::SmallVector<uint64_t, 16> words;
  size_t mask;
};

} // namespace passlens::diff
