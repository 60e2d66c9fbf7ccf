#pragma once

#include "mlir/IR/Operation.h"

namespace passlens::codegen {

/// Optimizes a module of the llvm and nvvm dialects and prints it as PTX, or reports why not.
mlir::FailureOr<std::string> emitPtx(mlir::Operation *module);

} // namespace passlens::codegen
