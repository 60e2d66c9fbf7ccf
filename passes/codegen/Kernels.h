// What the back ends have in common at a kernel's boundary.
#pragma once

#include "passes/hal/Hal.h"

#include "mlir/Dialect/ControlFlow/IR/ControlFlowOps.h"
#include "mlir/Dialect/Func/IR/FuncOps.h"

namespace passlens::codegen {

/// On a kernel: the most groups that it is worth splitting into.
inline constexpr llvm::StringLiteral kWorkgroupsAttr = "kernel.workgroups";

enum class GpuApi { Vulkan, Cuda };

/// The API of the variant around `op`. None for the CPU, and outside any variant.
std::optional<GpuApi> gpuApiOf(mlir::Operation *op);

/// The type of a binding, once it has been lowered: a memref of bytes.
mlir::MemRefType bindingType(mlir::MLIRContext *context);

/// Finds the kernel of `exported`, and moves its group count there. Reports an error and gives null
/// if it has none, which `distributingPass` would have added.
mlir::func::FuncOp takeDistributedKernel(hal::ExecutableExportOp exported,
                                         llvm::StringRef distributingPass);

/// Checks that each parameter is a binding, or fits a 64-bit slot.
llvm::LogicalResult checkParameters(mlir::func::FuncOp kernel);

/// What the user reads when `assertion` fails, with its place in the input.
std::string failureMessage(mlir::cf::AssertOp assertion);

} // namespace passlens::codegen
