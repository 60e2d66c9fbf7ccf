#pragma once

#include "mlir/IR/BuiltinOps.h"

namespace passlens {

/// Compiles a module in the LLVM dialect to the shared object `path`, for passlens-run to load.
/// Takes the module apart in doing so. Failures are reported as diagnostics.
mlir::LogicalResult emitProgram(mlir::ModuleOp module, llvm::StringRef path);

} // namespace passlens
