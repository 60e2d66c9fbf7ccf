#pragma once

#include "mlir/IR/Builders.h"

namespace passlens::codegen {

/// Builds arithmetic on non-negative indices. Constants fold, and whatever is affine is composed
/// into one `affine.apply`, from which a stride can be read.
class IndexMath {
public:
  using Index = mlir::OpFoldResult;

  IndexMath(mlir::OpBuilder &builder, mlir::Location loc) : builder(builder), loc(loc) {}

  Index constant(int64_t value) { return builder.getIndexAttr(value); }
  mlir::Value value(Index index);
  llvm::SmallVector<mlir::Value> values(llvm::ArrayRef<Index> indices);

  /// `expr` with its dimensions replaced by `dims`.
  Index apply(mlir::AffineExpr expr, llvm::ArrayRef<Index> dims);
  llvm::SmallVector<Index> apply(mlir::AffineMap map, llvm::ArrayRef<Index> dims);

  Index add(Index lhs, Index rhs);
  Index sub(Index lhs, Index rhs);
  Index mul(Index lhs, Index rhs);
  Index div(Index lhs, Index rhs);
  Index ceilDiv(Index lhs, Index rhs);
  Index mod(Index lhs, Index rhs);
  Index min(Index lhs, Index rhs);
  Index max(Index lhs, Index rhs);
  Index product(llvm::ArrayRef<Index> factors);

  /// The row-major position of `indices` in a shape of `extents`, and back.
  Index linearize(llvm::ArrayRef<Index> indices, llvm::ArrayRef<Index> extents);
  llvm::SmallVector<Index> delinearize(Index position, llvm::ArrayRef<Index> extents);
  /// The same in 32 bits, for a position from 0 to INT32_MAX.
  llvm::SmallVector<Index> delinearizeNarrow(Index position, llvm::ArrayRef<int64_t> extents);

private:
  mlir::AffineExpr dim(unsigned position) { return builder.getAffineDimExpr(position); }
  template <typename Op>
  Index arithmetic(Index lhs, Index rhs);

  mlir::OpBuilder &builder;
  mlir::Location loc;
};

} // namespace passlens::codegen
