#include "passes/program/EmitProgram.h"

namespace passlens {

mlir::LogicalResult emitProgram(mlir::ModuleOp module, llvm::StringRef path) {
  return module.emitError("code generation has not landed yet");
}

} // namespace passlens
