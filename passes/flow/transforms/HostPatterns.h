// Tensor ops that the host can do with flow.tensor ops, and so with no kernel.
#pragma once

#include "mlir/Dialect/Tensor/IR/Tensor.h"
#include "mlir/IR/PatternMatch.h"

namespace passlens::flow {

/// Each replaces a slice that is known to be contiguous.
void convertContiguous(mlir::RewriterBase &rewriter, mlir::tensor::ExtractSliceOp op);
void convertContiguous(mlir::RewriterBase &rewriter, mlir::tensor::InsertSliceOp op);

/// Whether `op` is a `linalg.fill` that `flow.tensor.splat` can stand for.
bool isSplatFill(mlir::Operation *op);

/// Whether `op` is of a kind that these patterns convert.
bool hasHostPattern(mlir::Operation *op);

/// The conversions, none of which fires in kernel code, and the patterns that resolve extents.
void populateHostPatterns(mlir::RewritePatternSet &patterns);

} // namespace passlens::flow
