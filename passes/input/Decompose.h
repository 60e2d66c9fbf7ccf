// The groups of patterns that passlens-decompose applies.
#pragma once

#include "mlir/IR/PatternMatch.h"

namespace passlens::input {

/// Ops that say where each element comes from: generate, gather, scatter, pad, and bitcasts that
/// pack or unpack elements.
void populateIndexingDecompositions(mlir::RewritePatternSet &patterns);

/// linalg.pack and linalg.unpack, with static or dynamic tiles.
void populateRelayoutDecompositions(mlir::RewritePatternSet &patterns);

/// Parallel loops that yield tensors. Their iterations run in order, and each op in them is
/// dispatched as usual.
void populateLoopDecompositions(mlir::RewritePatternSet &patterns);

/// arith.truncf with a rounding mode.
void populateRoundingDecompositions(mlir::RewritePatternSet &patterns);

/// Copies `body` with these `arguments`, and returns the value that it yields.
mlir::Value evaluate(mlir::OpBuilder &builder, mlir::Block &body, mlir::ValueRange arguments);

/// `tensor` as a `type` that differs at most in which extents are static.
mlir::Value castTo(mlir::OpBuilder &builder, mlir::Type type, mlir::Value tensor);

} // namespace passlens::input
