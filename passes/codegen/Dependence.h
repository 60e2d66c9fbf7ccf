#pragma once

#include "mlir/Dialect/SCF/IR/SCF.h"

namespace passlens::codegen {

/// How the values in a loop's body change from one iteration to the next.
class Dependence {
public:
  /// `iv` is an induction variable with step 1. What its loop carries counts as changing.
  explicit Dependence(mlir::Value iv);

  bool varies(mlir::Value value) const { return strides.contains(value); }
  /// Whether `op`, or an op inside it, uses a value that changes.
  bool varies(mlir::Operation *op) const { return varyingOps.contains(op); }
  /// How much `value` grows in each iteration, if that is a constant.
  std::optional<int64_t> stride(mlir::Value value) const;
  /// How many elements a load or store moves in each iteration, if that is a constant.
  std::optional<int64_t> accessStride(mlir::Operation *access) const;

private:
  bool visit(mlir::Block &block);
  bool visit(mlir::Operation *op);
  std::optional<int64_t> resultStride(mlir::Operation *op) const;
  std::optional<int64_t> exprStride(mlir::AffineExpr expr, mlir::ValueRange dims,
                                    mlir::ValueRange symbols) const;

  llvm::DenseMap<mlir::Value, std::optional<int64_t>> strides;
  llvm::DenseSet<mlir::Operation *> varyingOps;
};

/// Adds `op` to `slice`, after the ops inside `loop` that it needs, so that it can be computed
/// elsewhere. Fails if it needs an op with regions, or a block argument there other than `indices`.
bool collectSlice(mlir::Operation *op, mlir::Operation *loop, llvm::ArrayRef<mlir::Value> indices,
                  llvm::SetVector<mlir::Operation *> &slice);

/// Whether the loop counts from 0 in steps of 1, as those of `passlens-emit-loops` do.
bool isNormalized(mlir::LoopLikeOpInterface loop);

/// The trip count of a normalized loop up to `bound`, or a typical one if it is dynamic.
int64_t estimateTripCount(mlir::Value bound);

/// About how often `op` runs for each time that the body of `ancestor` does.
double estimateRuns(mlir::Operation *op, mlir::Operation *ancestor);

} // namespace passlens::codegen
