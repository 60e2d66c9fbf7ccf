#pragma once

#include "mlir/IR/BuiltinOps.h"
#include "mlir/Interfaces/FunctionInterfaces.h"
#include "llvm/Support/JSON.h"

namespace passlens::rt {

/// Writes the description of a program that core/runtime/Abi.h defines.
class Manifest {
public:
  /// `target` is the configuration of a `#hal.executable.target`.
  explicit Manifest(mlir::DictionaryAttr target);

  /// Gives the function's position, unless the runner could not call it.
  std::optional<size_t> addFunction(llvm::StringRef name, mlir::FunctionOpInterface function);
  void setEntry(size_t position, const std::string &symbol);
  void setInitializer(const std::string &symbol);

  void addTo(mlir::ModuleOp module);

private:
  llvm::json::Object root;
  llvm::json::Array functions;
};

} // namespace passlens::rt
