#pragma once

#include "mlir/Bytecode/BytecodeOpInterface.h"
#include "mlir/IR/BuiltinTypes.h"
#include "mlir/IR/Dialect.h"
#include "mlir/IR/OpDefinition.h"
#include "mlir/IR/OpImplementation.h"
#include "mlir/Interfaces/SideEffectInterfaces.h"

#include "passes/rt/RtDialect.h.inc"
#include "passes/rt/RtEnums.h.inc"

#define GET_ATTRDEF_CLASSES
#include "passes/rt/RtAttrs.h.inc"
#define GET_TYPEDEF_CLASSES
#include "passes/rt/RtTypes.h.inc"
#define GET_OP_CLASSES
#include "passes/rt/RtOps.h.inc"

namespace passlens::rt {

// Attributes of functions, which xla-rt-convert-to-entrypoint acts on.

/// Marks a function that the runtime calls.
inline constexpr llvm::StringLiteral entrypointAttr = "rt.entrypoint";
/// On a declaration, these name the custom call that stands behind it.
inline constexpr llvm::StringLiteral customCallAttr = "rt.custom_call";
inline constexpr llvm::StringLiteral directCustomCallAttr = "rt.direct_custom_call";
/// Promises that the custom call always succeeds, so that its status need not be checked.
inline constexpr llvm::StringLiteral infallibleAttr = "rt.infallible";

} // namespace passlens::rt
