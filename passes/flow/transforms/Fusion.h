#pragma once

#include "mlir/Interfaces/FunctionInterfaces.h"

namespace passlens::flow {

/// The ops of one kernel, definitions first. The last is the root, whose results are stored.
using KernelOps = llvm::SmallVector<mlir::Operation *>;

/// Decides which ops of `function` run in which kernel. A cheap op may be in several.
llvm::SmallVector<KernelOps> planKernels(mlir::FunctionOpInterface function);

} // namespace passlens::flow
