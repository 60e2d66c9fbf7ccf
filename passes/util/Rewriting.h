// What the passes that rewrite tensor programs have in common.
#pragma once

#include "mlir/IR/PatternMatch.h"

namespace passlens::util {

/// Whether any operand or result of `op` is a tensor.
bool touchesTensors(mlir::Operation *op);

/// The row-major memref type of a tensor type. Any other type is returned as it is.
mlir::Type bufferType(mlir::Type type);

/// A `bufferization.to_buffer` of that type. Unless `readOnly`, it is a private copy.
mlir::Value toBuffer(mlir::OpBuilder &builder, mlir::Location loc, mlir::Value tensor,
                     bool readOnly);

/// A slice's type with the unit dimensions that it dropped, and how its own dimensions group them.
struct FullRank {
  mlir::RankedTensorType type;
  llvm::SmallVector<llvm::SmallVector<int64_t, 2>> groups;
};

/// Upstream confuses the dropped dimensions of a window that has several `sizes` of 1.
FullRank fullRank(mlir::RankedTensorType slice, llvm::ArrayRef<int64_t> sizes);

/// Expands `slice` to its `fullRank`.
mlir::Value restoreUnitDims(mlir::OpBuilder &builder, mlir::Location loc, mlir::Value slice,
                            llvm::ArrayRef<int64_t> sizes);

/// The `stream.affinity` that `op` itself has, or null.
mlir::Attribute ownAffinity(mlir::Operation *op);

/// Copies the attributes of other dialects, such as `stream.affinity`, that `to` lacks.
void carryAttributes(mlir::Operation *from, mlir::Operation *to);

/// Carries a replaced op's attributes over to the tensor ops that were made to replace it.
class AttributeCarrier : public mlir::RewriterBase::Listener {
public:
  using Listener::notifyOperationReplaced;
  void notifyOperationInserted(mlir::Operation *op, mlir::OpBuilder::InsertPoint previous) override;
  void notifyOperationErased(mlir::Operation *op) override;
  void notifyOperationReplaced(mlir::Operation *op, mlir::ValueRange replacement) override;
  void notifyPatternEnd(const mlir::Pattern &pattern, llvm::LogicalResult status) override;

private:
  llvm::SmallVector<mlir::Operation *> fresh;
};

/// Applies `patterns` greedily and carries attributes. Reports an error if they do not converge.
llvm::LogicalResult rewriteGreedily(mlir::Operation *root, mlir::RewritePatternSet &&patterns);

} // namespace passlens::util
