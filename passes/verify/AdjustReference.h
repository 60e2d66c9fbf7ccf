// The few changes that make a copy of a kernel fit to be a reference.
#pragma once

#include "mlir/IR/Operation.h"

namespace passlens::verification {

/// For the kernels under `root` while they are on tensors, and once they are loops.
void adjustTensorOps(mlir::Operation *root);
void adjustScalarOps(mlir::Operation *root);

} // namespace passlens::verification
