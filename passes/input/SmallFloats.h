// Conversions between floats of 8 bits or fewer and wider ones, as integer arithmetic.
#pragma once

#include "mlir/IR/Builders.h"

namespace passlens::input {

/// Whether `type`, or its element type, is a float of 8 bits or fewer.
bool isSmallFloat(mlir::Type type);

/// The `f32` that is equal to `small`, which may be a scalar or a vector.
mlir::Value decodeSmallFloat(mlir::ImplicitLocOpBuilder &builder, mlir::Value small);

/// Rounds an `f32` or `f64` to the nearest value of `small`, with ties to even. One that is too
/// large gives the first that the format has of infinity, NaN and its largest value.
mlir::Value encodeSmallFloat(mlir::ImplicitLocOpBuilder &builder, mlir::Value wide,
                             mlir::Type small);

/// `element`, or a vector of it if `shaped` is a vector.
mlir::Type withElement(mlir::Type shaped, mlir::Type element);

} // namespace passlens::input
