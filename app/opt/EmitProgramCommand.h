#pragma once

#include "llvm/ADT/StringRef.h"

namespace mlir {
class DialectRegistry;
class MlirOptMainConfig;
} // namespace mlir

namespace passlens {

/// `passlens-opt MODULE --emit-program=OUT`: runs the passes of the command line, if there are any,
/// and generates code for the result instead of printing it. Gives the exit status.
int emitProgramCommand(llvm::StringRef input, llvm::StringRef output,
                       const mlir::DialectRegistry &registry,
                       const mlir::MlirOptMainConfig &config);

} // namespace passlens
