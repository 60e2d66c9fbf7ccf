#pragma once

#include "mlir/Dialect/Linalg/IR/Linalg.h"

namespace passlens::flow {

/// How a kernel's loops go through the elements of a tensor, from worst to best.
enum class Traversal { Repeated, Permuted, InOrder };

/// How going through the results of `use`'s op in order goes through the value used.
Traversal traversalThrough(mlir::OpOperand &use);

/// If `use`'s op goes through rows in order, and reads one element of the value for each, the
/// length of those rows.
std::optional<int64_t> lengthOfRowsSharing(mlir::OpOperand &use);

/// If `op` reduces each row of an input with one plain op, the length of those rows.
std::optional<int64_t> lengthOfRowsReduced(mlir::Operation *op);

} // namespace passlens::flow
