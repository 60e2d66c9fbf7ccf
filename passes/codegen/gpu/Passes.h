#pragma once

#include "mlir/Dialect/Affine/IR/AffineOps.h"
#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/Complex/IR/Complex.h"
#include "mlir/Dialect/ControlFlow/IR/ControlFlowOps.h"
#include "mlir/Dialect/Func/IR/FuncOps.h"
#include "mlir/Dialect/GPU/IR/GPUDialect.h"
#include "mlir/Dialect/LLVMIR/LLVMDialect.h"
#include "mlir/Dialect/MemRef/IR/MemRef.h"
#include "mlir/Dialect/SCF/IR/SCF.h"
#include "mlir/Pass/Pass.h"

namespace passlens::codegen {

#define GEN_PASS_DECL
#include "passes/codegen/gpu/Passes.h.inc"

// On a kernel's gpu.module: what goes into its runtime::GpuKernelHeader.
inline constexpr llvm::StringLiteral kConstantsAttr = "kernel.constants";
inline constexpr llvm::StringLiteral kMessagesAttr = "kernel.messages";
inline constexpr llvm::StringLiteral kScratchBytesAttr = "kernel.scratch_bytes";
inline constexpr llvm::StringLiteral kScratchSharesAttr = "kernel.scratch_shares";

/// The function that passlens-gpu-outline-kernels put in `module`, or null in any other module.
mlir::gpu::GPUFuncOp outlinedKernel(mlir::gpu::GPUModuleOp module);

} // namespace passlens::codegen
