#pragma once

#include "mlir/Dialect/Func/IR/FuncOps.h"

namespace passlens::verification {

/// What the runtime must know to read the arguments of `kernel`, which is still on tensors, when it
/// is dispatched at `place`. core/runtime/verify/Site.h gives the format.
std::string describeDispatch(mlir::func::FuncOp kernel, mlir::Location place);

} // namespace passlens::verification
