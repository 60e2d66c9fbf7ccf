#pragma once

#include "passes/stream/Stream.h"
#include "passes/util/Util.h"

#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/Bufferization/IR/Bufferization.h"
#include "mlir/Dialect/ControlFlow/IR/ControlFlowOps.h"
#include "mlir/Dialect/Func/IR/FuncOps.h"
#include "mlir/Dialect/Linalg/IR/Linalg.h"
#include "mlir/Dialect/MemRef/IR/MemRef.h"
#include "mlir/Dialect/SCF/IR/SCF.h"
#include "mlir/Dialect/Tensor/IR/Tensor.h"
#include "mlir/Pass/Pass.h"

namespace passlens::stream {

/// On a placed op or global: why it is on its device, in words, from the op to the root cause.
inline constexpr llvm::StringLiteral kReasonsAttrName = "stream.reasons";

/// On a flow.tensor.transfer: the device that holds its operand.
inline constexpr llvm::StringLiteral kSourceAttrName = "stream.source";

inline constexpr llvm::StringLiteral kIndexOutside = "an index is outside the tensor";

#define GEN_PASS_DECL
#include "passes/stream/Passes.h.inc"

} // namespace passlens::stream
