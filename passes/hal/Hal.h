#pragma once

#include "passes/hal/HalAttrs.h"

#include "mlir/Bytecode/BytecodeOpInterface.h"
#include "mlir/IR/BuiltinOps.h"
#include "mlir/IR/OpImplementation.h"
#include "mlir/IR/SymbolTable.h"
#include "mlir/Interfaces/InferTypeOpInterface.h"
#include "mlir/Interfaces/SideEffectInterfaces.h"

#define GET_OP_CLASSES
#include "passes/hal/HalOps.h.inc"

namespace passlens::hal {

/// Whether `entryPoint` is `@executable::@variant::@export`, or an `@executable::@export` that all
/// variants have.
bool isExported(mlir::Operation *user, mlir::SymbolRefAttr entryPoint,
                mlir::SymbolTableCollection &symbols);

/// Checks that `op` can view plain memory as `type`, given `dynamicSizes`.
mlir::LogicalResult verifyHostView(mlir::Operation *op, mlir::MemRefType type,
                                   mlir::ValueRange dynamicSizes);

} // namespace passlens::hal
