// Runs each pass alone on a module, to see whether it changes it.
#pragma once

#include "mlir/IR/BuiltinOps.h"
#include "llvm/Support/Error.h"

namespace passlens::inspection {

/// For one pass.
struct TrialLimits {
  double seconds = 0;
  /// With 0, the limit follows from the size of the module.
  double gibibytes = 0;
};

/// Each pass gets a forked copy of this process, so the module is read once, and a pass that
/// crashes or hangs takes nothing with it. This process must have no other thread.
llvm::Error tryPasses(mlir::ModuleOp module, std::vector<std::string> arguments,
                      const TrialLimits &limits, llvm::raw_ostream &out);

} // namespace passlens::inspection
