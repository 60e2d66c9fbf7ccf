#pragma once

#include "llvm/Support/Error.h"

namespace mlir {
class OpPassManager;
} // namespace mlir

namespace passlens::verification {

/// Puts passlens-add-references into `passes`, at the last point at which no kernel is specific to
/// a device. Fails if the pipeline has no such point.
llvm::Error insertReferencePass(mlir::OpPassManager &passes);

} // namespace passlens::verification
