#pragma once

#include "passes/rt/encoding/Encodings.h"

namespace passlens::rt {

/// Does what `xla-rt-to-llvm` does, with more types and encodings than the built-in ones.
mlir::LogicalResult lowerToLLVM(mlir::ModuleOp module, const Extensions &extensions);

} // namespace passlens::rt
