#pragma once

#include "passes/rt/encoding/ModuleSymbols.h"

#include "mlir/Dialect/Func/IR/FuncOps.h"

namespace passlens::rt {

/// One of the runtime's direct custom calls, which core/runtime/calls defines.
struct RuntimeFunction {
  llvm::StringRef symbol;
  bool canFail = true;
};

/// Emits calls of the runtime as calls of declarations marked `rt.direct_custom_call`.
class RuntimeCalls {
public:
  using Builder = mlir::ImplicitLocOpBuilder;

  explicit RuntimeCalls(ModuleSymbols &symbols) : symbols(symbols) {}

  mlir::ValueRange call(Builder &b, llvm::StringRef stem, RuntimeFunction function,
                        mlir::TypeRange results, mlir::ValueRange operands,
                        llvm::ArrayRef<mlir::NamedAttribute> attributes);

  /// The same, through a function named after `stem` that all equal calls share. Encoding a call's
  /// arguments takes dozens of ops, and this way they stand in the program once.
  mlir::ValueRange callShared(Builder &b, llvm::StringRef stem, RuntimeFunction function,
                              mlir::TypeRange results, mlir::ValueRange operands,
                              llvm::ArrayRef<mlir::NamedAttribute> attributes = {});

private:
  mlir::func::FuncOp create(Builder &b, const llvm::Twine &stem, mlir::FunctionType type);

  ModuleSymbols &symbols;
  llvm::DenseMap<std::pair<llvm::StringRef, mlir::Type>, mlir::func::FuncOp> declarations;
  llvm::DenseMap<std::tuple<llvm::StringRef, mlir::Type, mlir::Attribute>, mlir::func::FuncOp>
      shared;
};

} // namespace passlens::rt
