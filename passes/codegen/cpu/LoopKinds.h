// Which loops the CPU passes may reorder.
#pragma once

#include "mlir/Dialect/SCF/IR/SCF.h"

namespace passlens::codegen {

/// Whether `region` has no effects but assertions and writes to buffers that it does not read.
bool onlyMapsInputsToOutputs(mlir::Region &region);

/// Whether `loop` does nothing but compute and store elements, so that its iterations can run in
/// any order, on any thread, and even twice.
bool isRepeatable(mlir::scf::ParallelOp loop);

/// For each value that `loop` carries, the associative op that updates it. Empty unless the whole
/// loop is such a reduction.
llvm::SmallVector<mlir::Operation *> findCombiners(mlir::scf::ForOp loop);

} // namespace passlens::codegen
