#pragma once

#include "mlir/Dialect/SCF/IR/SCF.h"

namespace passlens::codegen {

/// How one parallel loop is cut into tiles that live in vector registers.
struct TilePlan {
  /// The tile's extent in each dimension of the loop. Those that are not vectorized are unrolled.
  llvm::SmallVector<int64_t> sizes;
  /// The lanes of a vector run along either a dimension of the loop or the reduction inside it.
  std::optional<unsigned> vectorDim;
  mlir::scf::ForOp vectorReduction;
  int64_t lanes = 1;
  /// Along a dimension, the lanes are split into vectors of this many.
  int64_t lanesPerVector = 1;
  /// The dimensions along which tiles read the same packed operand. Empty if nothing is packed.
  llvm::SmallVector<unsigned> reuseDims;
};

/// At most this many tiles share one packed copy, so that there are tasks left for other threads.
inline constexpr int64_t kMaxTilesPerPack = 96;

/// The plan with the fewest estimated cycles, for vector registers of `vectorBytes`.
TilePlan planTiles(mlir::scf::ParallelOp loop, unsigned vectorBytes);

} // namespace passlens::codegen
