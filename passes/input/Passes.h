#pragma once

#include "passes/util/Util.h"

#include "mlir/Dialect/Affine/IR/AffineOps.h"
#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/Bufferization/IR/Bufferization.h"
#include "mlir/Dialect/Func/IR/FuncOps.h"
#include "mlir/Dialect/Linalg/IR/Linalg.h"
#include "mlir/Dialect/Math/IR/Math.h"
#include "mlir/Dialect/MemRef/IR/MemRef.h"
#include "mlir/Dialect/SCF/IR/SCF.h"
#include "mlir/Dialect/Tensor/IR/Tensor.h"
#include "mlir/Pass/Pass.h"

namespace passlens::input {

#define GEN_PASS_DECL
#include "passes/input/Passes.h.inc"

/// Whether `op` is an `arith.select` with one condition, whose two tensors may differ in shape.
bool choosesWholeTensors(mlir::Operation *op);

} // namespace passlens::input
