#pragma once

#include "mlir/IR/Operation.h"

namespace passlens::codegen {

/// Expands the ops that no back end converts, and that have an exact form in simpler ones.
void expandRareOps(mlir::Operation *root);

} // namespace passlens::codegen
