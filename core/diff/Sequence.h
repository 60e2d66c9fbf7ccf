// Alignment of sequences of numbers, in near-linear time.
#pragma once

#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/SmallVector.h"

#include <cstdint>
#include <vector>

namespace passlens::diff {

/// An index into each of two sequences.
struct Pair {
  uint32_t before = 0;
  uint32_t after = 0;
};

using Places = llvm::SmallVector<uint32_t, 16>;

/// Whether pairs that rise on the before side do on the other too.
bool rise(llvm::ArrayRef<Pair> pairs);

/// The pairs of greatest total weight that rise on both sides. `pairs` rise on the before side, and
/// share no index. Without `weights`, each counts 1.
std::vector<Pair> heaviestChain(std::vector<Pair> pairs, llvm::ArrayRef<uint64_t> weights = {});

/// The places of the keys that occur exactly once on each side. A key of 0 pairs with nothing.
std::vector<Pair> uniquePairs(llvm::ArrayRef<uint64_t> before, llvm::ArrayRef<uint64_t> after);

/// The places of the keys that `other` holds too, and by chance of a few more.
Places sharedPlaces(llvm::ArrayRef<uint64_t> keys, llvm::ArrayRef<uint64_t> other);

/// A long common subsequence of two lists of hashes: the longest, unless hundreds of edits lie
/// close together.
std::vector<Pair> commonSubsequence(llvm::ArrayRef<uint64_t> before,
                                    llvm::ArrayRef<uint64_t> after);

} // namespace passlens::diff
