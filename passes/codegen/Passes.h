#pragma once

#include "passes/hal/Hal.h"

#include "mlir/Dialect/Affine/IR/AffineOps.h"
#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/Bufferization/IR/Bufferization.h"
#include "mlir/Dialect/ControlFlow/IR/ControlFlowOps.h"
#include "mlir/Dialect/Func/IR/FuncOps.h"
#include "mlir/Dialect/LLVMIR/LLVMDialect.h"
#include "mlir/Dialect/Linalg/IR/Linalg.h"
#include "mlir/Dialect/MemRef/IR/MemRef.h"
#include "mlir/Dialect/SCF/IR/SCF.h"
#include "mlir/Dialect/Tensor/IR/Tensor.h"
#include "mlir/Dialect/UB/IR/UBOps.h"
#include "mlir/Dialect/Vector/IR/VectorOps.h"
#include "mlir/Pass/Pass.h"

namespace passlens::codegen {

#define GEN_PASS_DECL
#include "passes/codegen/Passes.h.inc"

// How the CPU passes hand their decisions to one another.
/// On an `scf.for`: the number of lanes.
inline constexpr llvm::StringLiteral kVectorizeAttr = "cpu.vectorize";
/// On an `scf.for` from 0 to a constant whose iterations are independent.
inline constexpr llvm::StringLiteral kUnrollAttr = "cpu.unroll";
/// On an `scf.for` over tiles that share an operand.
inline constexpr llvm::StringLiteral kPackAttr = "cpu.pack";
} // namespace passlens::codegen
