// The hal dialect's types and attributes, without its ops.
#pragma once

#include "mlir/IR/BuiltinAttributes.h"
#include "mlir/IR/Dialect.h"

#include "passes/hal/HalDialect.h.inc"

#define GET_TYPEDEF_CLASSES
#include "passes/hal/HalTypes.h.inc"

#define GET_ATTRDEF_CLASSES
#include "passes/hal/HalAttrs.h.inc"

namespace passlens::hal {

/// On a module: the devices to declare, and which of them is the default.
inline constexpr llvm::StringLiteral kTargetsAttrName = "hal.device.targets";
inline constexpr llvm::StringLiteral kDefaultDeviceAttrName = "hal.device.default";

/// Placement of an op, function, global, argument or result, and of all else in a module.
inline constexpr llvm::StringLiteral kAffinityAttrName = "stream.affinity";
inline constexpr llvm::StringLiteral kDefaultAffinityAttrName = "stream.affinity.default";

/// Whether `attr` can be the initial value of a device global.
bool isDevice(mlir::Attribute attr);

} // namespace passlens::hal
