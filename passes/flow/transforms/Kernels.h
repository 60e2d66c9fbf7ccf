// What may run in a kernel, and how a list of ops becomes one.
#pragma once

#include "passes/flow/Flow.h"

#include "llvm/ADT/SetVector.h"

namespace passlens::flow {

/// Whether a dispatch can pass a scalar of this type as it is.
bool isScalarOperand(mlir::Type type);

/// No dispatch can take or return one of these.
bool isIndexTensor(mlir::Type type);

/// Whether the regions of `op` describe device work, so that no host op may go there.
bool holdsKernelCode(mlir::Operation *op);

/// Whether `op` is outside all such regions.
bool isHostCode(mlir::Operation *op);

/// Whether a kernel can run `op`: it has no effects but assertions, calls nothing, has no vectors
/// (GPU kernels lack them), and uses only values that a dispatch can pass.
bool fitsInKernel(mlir::Operation *op);

/// The values that `ops` and their regions use but do not define, in order of first use.
llvm::SetVector<mlir::Value> capturedValues(llvm::ArrayRef<mlir::Operation *> ops);

/// Remembers the order of the ops in a function, since asking blocks that are changing is slow.
class ProgramOrder {
public:
  explicit ProgramOrder(mlir::Operation *function);

  /// Returns `root` after the producers that `joins` accepts, and theirs, definitions first.
  llvm::SmallVector<mlir::Operation *>
  withProducers(mlir::Operation *root, llvm::function_ref<bool(mlir::OpResult)> joins) const;

private:
  llvm::DenseMap<mlir::Operation *, size_t> positions;
};

/// Builds a dispatch whose kernel loads its tensors whole, runs copies of `ops`, and stores
/// `results` whole. If there is a `destination`, the only result is tied to it and has its extents.
DispatchWorkgroupsOp buildDispatch(mlir::OpBuilder &builder, mlir::Location loc,
                                   llvm::ArrayRef<mlir::Operation *> ops, mlir::ValueRange results,
                                   mlir::ValueRange resultDims, mlir::Value destination = {});

/// Whether the body of `dispatch` has the parameters that its operands and results call for.
bool matchesItsBody(DispatchWorkgroupsOp dispatch);

} // namespace passlens::flow
