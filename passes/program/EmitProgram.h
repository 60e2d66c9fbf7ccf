#pragma once

#include "passes/program/ObjectCode.h"

#include "mlir/IR/BuiltinOps.h"

namespace passlens {

/// Checks that all of a module is in the LLVM dialect, gives it entry points if it has none, and
/// tells what it is to be compiled for.
mlir::FailureOr<program::Target> prepareProgram(mlir::ModuleOp module);

/// Compiles a module in the LLVM dialect to the shared object `path`, for passlens-run to load.
/// Takes the module apart in doing so. Failures are reported as diagnostics.
mlir::LogicalResult emitProgram(mlir::ModuleOp module, llvm::StringRef path);

} // namespace passlens
