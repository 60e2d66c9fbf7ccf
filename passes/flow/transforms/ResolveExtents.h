// Finds the extents of tensors without computing the tensors.
#pragma once

#include "mlir/IR/Builders.h"

namespace passlens::flow {

/// Whether the shape of `result` follows from the operands of its op.
bool hasKnownShape(mlir::OpResult result);

/// The dynamic extents of such results, built before their op.
llvm::SmallVector<mlir::Value> resultExtents(mlir::Operation *op);

/// Replaces each `tensor.dim` whose answer follows from the producer of its tensor. Each extent is
/// found once, in IR order, so the time is linear even where every op asks its predecessor.
void resolveExtents(mlir::Operation *root);

/// Erases the unused ops that have no effects, or that `isDisposable` accepts.
void eraseDeadOps(mlir::Operation *root,
                  llvm::function_ref<bool(mlir::Operation *)> isDisposable = nullptr);

} // namespace passlens::flow
