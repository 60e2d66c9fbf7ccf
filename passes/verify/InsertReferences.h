#pragma once

#include "llvm/Support/Error.h"

namespace mlir {
class OpPassManager;
} // namespace mlir

namespace passlens::verification {

/// Puts the passes of this folder into `passes`. The references are added at the last point at
/// which no kernel is specific to a device. Fails if the pipeline has no such point.
llvm::Error insertReferencePasses(mlir::OpPassManager &passes);

} // namespace passlens::verification
