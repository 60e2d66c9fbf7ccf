// Where a value is used, directly or through the memrefs that view it.
#pragma once

#include "mlir/IR/Operation.h"

namespace passlens::stream {

/// What the host does with a memref and with all that may alias it.
struct ViewUses {
  llvm::SmallVector<mlir::Operation *> users;
  /// The users that may write it.
  llvm::SmallVector<mlir::Operation *> writers;
  /// Whether the memory may be used or freed where `users` does not show it.
  bool escapes = false;
};

ViewUses findViewUses(mlir::Value memref);

/// Whether `use` is the target of a tied op or of `stream.resource.make_writable`.
bool isOverwritten(mlir::OpOperand &use);

/// The first op of `block` that is or holds one of `uses`, or else its terminator.
mlir::Operation *firstUseIn(mlir::Block &block, llvm::ArrayRef<mlir::OpOperand *> uses);

} // namespace passlens::stream
