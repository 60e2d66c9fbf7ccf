// Which loops codegen may reorder.
#pragma once

#include "mlir/Dialect/Func/IR/FuncOps.h"
#include "mlir/Dialect/SCF/IR/SCF.h"

namespace passlens::codegen {

/// Whether `loop` does nothing but compute and store elements, so that its iterations can run in
/// any order, on any thread, and even twice.
bool isRepeatable(mlir::scf::ParallelOp loop);

/// The kernel's outermost parallel loops, or none unless they are all that it does and cannot see
/// one another's results: groups do not wait for each other.
llvm::SmallVector<mlir::scf::ParallelOp> findSharedLoops(mlir::func::FuncOp kernel);

/// The loop that is all of `outer`'s body and carries the same values, or null.
mlir::scf::ForOp perfectlyNestedLoop(mlir::scf::ForOp outer);

/// For each value that `loop` carries, the associative op that updates it. Empty unless the whole
/// loop is such a reduction.
llvm::SmallVector<mlir::Operation *> findCombiners(mlir::scf::ForOp loop);

/// The value that `combiner` leaves its other operand unchanged by.
mlir::TypedAttr neutralElement(mlir::Operation *combiner);

/// The loop over one row's elements that ends the body of `rows`, as in a softmax. Null if none
/// does.
mlir::scf::ParallelOp findRowLoop(mlir::scf::ParallelOp rows);

/// `index` takes the place of that dimension's induction variable.
void removeDimension(mlir::scf::ParallelOp loop, unsigned dimension, mlir::Value index);

} // namespace passlens::codegen
