#pragma once

#include "mlir/Interfaces/FunctionInterfaces.h"

namespace passlens::flow {

/// Converts the host's `tensor.insert_slice` ops, then its `tensor.extract_slice` ops: to flow ops
/// if they are contiguous, and otherwise to dispatches. Returns the number of dispatches. Slices of
/// `index` that would need one stay, since no dispatch can take them.
int64_t convertSlices(mlir::FunctionOpInterface function);

} // namespace passlens::flow
