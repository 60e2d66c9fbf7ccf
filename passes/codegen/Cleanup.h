#pragma once

#include "mlir/IR/PatternMatch.h"

namespace passlens::codegen {

/// Applies `patterns`, folds, and removes dead and repeated ops, so that a pass's diff shows only
/// its own work. Unlike `canonicalize` it leaves loops as they are, single iterations included.
void cleanUp(mlir::Operation *root, mlir::RewritePatternSet patterns);
void cleanUp(mlir::Operation *root);

/// Patterns that take `tensor.dim` and `memref.dim` from the producer, so that it can die.
mlir::RewritePatternSet extentPatterns(mlir::MLIRContext *context);

using OpFilter = llvm::function_ref<bool(mlir::Operation *)>;

llvm::SmallVector<mlir::Operation *> collectOps(mlir::Operation *root, OpFilter wanted);

/// Rewrites only the wanted ops, since upstream's pattern sets also hold less exact rewrites.
void rewriteOps(mlir::Operation *root, OpFilter wanted,
                llvm::function_ref<void(mlir::RewritePatternSet &)> populate);

} // namespace passlens::codegen
