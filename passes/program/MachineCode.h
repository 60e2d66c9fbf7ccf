// A program's machine code as text, for people to read.
#pragma once

#include "mlir/IR/BuiltinOps.h"

namespace passlens::program {

/// The code of one function.
struct Listing {
  std::string name;
  /// `assembly`, `spirv` or `ptx`
  llvm::StringRef language;
  /// It runs on a device, and is not part of the host's code.
  bool isKernel = false;
  std::string text;
};

/// Compiles a module as emitProgram() does. Kernels come first.
mlir::FailureOr<std::vector<Listing>> listMachineCode(mlir::ModuleOp module);

} // namespace passlens::program
