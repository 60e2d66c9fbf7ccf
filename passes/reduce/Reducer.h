#pragma once

#include "core/worker/Reduction.h"

#include "llvm/Support/Error.h"

namespace mlir {
class DialectRegistry;
} // namespace mlir

namespace passlens::reduce {

/// Shrinks the job's module while the same failure remains, and writes reports to `reports`.
llvm::Error reduceModule(const ReductionJob &job, const mlir::DialectRegistry &registry,
                         llvm::raw_ostream &reports);

} // namespace passlens::reduce
