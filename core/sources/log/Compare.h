// Whether two printings are of the same IR.
#pragma once

#include "core/sources/log/Aliases.h"

#include "llvm/ADT/ArrayRef.h"

namespace passlens::logs {

/// Text, and the top-level dump whose aliases it uses. That is null for a nested dump.
struct Piece {
  llvm::StringRef text;
  const ModuleText *module = nullptr;
};

/// Whether `pieces`, joined, say what `other` does. Indentation and the use of aliases make no
/// difference. Neither do the names of values if `renumbered`, or between a nested dump and a
/// top-level one: the generic form and some flags count them from wherever the printing began.
bool sameIr(llvm::ArrayRef<Piece> pieces, Piece other, bool renumbered, AliasCache &aliases);

constexpr size_t kSimilarityBytes = 16 << 10;

/// From 0 to 1, by the words that both texts share in their first `kSimilarityBytes`.
double similarity(llvm::StringRef left, llvm::StringRef right);

} // namespace passlens::logs
