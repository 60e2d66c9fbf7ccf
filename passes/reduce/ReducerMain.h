#pragma once

#include "core/worker/Reduction.h"

namespace mlir {
class DialectRegistry;
} // namespace mlir

namespace passlens::reduce {

/// The reducer's side of core/worker/Reduction.h. Gives the exit status.
int reducerMain(mlir::DialectRegistry &registry);

} // namespace passlens::reduce
