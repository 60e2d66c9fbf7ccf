#pragma once

#include "mlir/Dialect/Linalg/IR/Linalg.h"
#include "mlir/Dialect/SCF/IR/SCF.h"
#include "mlir/Dialect/Tensor/IR/Tensor.h"

namespace passlens::codegen {

/// Builds the scalar code that computes single elements of tensors, through their producers.
class ElementEmitter {
public:
  /// Extents are computed just before `loop`, which must follow every tensor that is asked for.
  /// What is the same for a whole row of `loop` goes before `rowEnd`, if that is not null.
  ElementEmitter(mlir::OpBuilder &builder, mlir::scf::ParallelOp loop, mlir::Operation *rowEnd)
      : builder(builder), loop(loop), rowEnd(rowEnd) {}

  /// The element of `tensor` at `indices`. Where the producer is unknown, a `tensor.extract`.
  mlir::Value emit(mlir::Value tensor, llvm::ArrayRef<mlir::OpFoldResult> indices);

private:
  using Indices = llvm::SmallVector<mlir::OpFoldResult>;
  using Values = llvm::SmallVector<mlir::Value>;

  mlir::Value emitLinalg(mlir::linalg::LinalgOp op, mlir::OpResult result,
                         llvm::ArrayRef<mlir::OpFoldResult> indices);
  Values emitAccumulation(mlir::linalg::LinalgOp op, Indices point);
  Values emitBody(mlir::linalg::LinalgOp op, const Indices &point, mlir::ValueRange accumulators);
  mlir::Value emitOperand(mlir::linalg::LinalgOp op, mlir::OpOperand &operand,
                          const Indices &point);
  bool isSameForRow(const Indices &point);
  Indices extentsOf(mlir::Value tensor);

  /// An op's results at one point of its iteration space. A second user of the same element, or of
  /// another result of the same reduction, must not compute it again.
  struct Computed {
    Indices point;
    Values results;
  };

  mlir::OpBuilder &builder;
  mlir::scf::ParallelOp loop;
  mlir::Operation *rowEnd;
  llvm::DenseMap<std::pair<mlir::Operation *, mlir::Block *>, llvm::SmallVector<Computed, 1>>
      computed;
};

} // namespace passlens::codegen
