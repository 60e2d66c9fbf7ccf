#pragma once

#include "passes/codegen/Dependence.h"
#include "passes/codegen/IndexMath.h"

#include "mlir/IR/IRMapping.h"

namespace passlens::codegen {

/// Whether the lanes of `op` can be one op on vectors, if its addresses allow.
bool hasVectorForm(mlir::Operation *op);

/// Builds code that runs several consecutive iterations of a loop side by side, as *lanes*.
/// With vectors that is vectorization; without, it is unroll-and-jam.
class Widener {
public:
  enum class Mode { Vectors, Copies };

  /// `first` is the value of the loop's index in lane 0.
  Widener(mlir::OpBuilder &builder, mlir::scf::ForOp loop, mlir::Value first, int64_t laneCount,
          Mode mode);

  /// Widens all of `block` but its terminator, at the builder's insertion point.
  void widen(mlir::Block &block);

  /// Says that the lanes of `original` are held in `vector`.
  void setVector(mlir::Value original, mlir::Value vector) { vectors[original] = vector; }
  /// The lanes of `original` as one vector.
  mlir::Value vector(mlir::Value original);

private:
  using Values = llvm::SmallVector<mlir::Value>;

  void widen(mlir::Operation *op);
  void widenLoop(mlir::scf::ForOp loop);
  void widenElementwise(mlir::Operation *op);
  bool widenAccess(mlir::Operation *access);
  void widenStrided(mlir::Operation *access, int64_t stride);
  void copyForEachLane(mlir::Operation *op);
  mlir::Value lane(mlir::Value original, int64_t index);
  mlir::VectorType vectorOf(mlir::Type element) {
    return mlir::VectorType::get(laneCount, element);
  }

  mlir::OpBuilder &builder;
  Dependence dependence;
  int64_t laneCount;
  Mode mode;

  // A value is in exactly one of these. One with a constant stride needs only its first lane.
  mlir::IRMapping firstLanes;
  llvm::DenseMap<mlir::Value, mlir::Value> vectors;
  llvm::DenseMap<mlir::Value, Values> copies;
};

} // namespace passlens::codegen
