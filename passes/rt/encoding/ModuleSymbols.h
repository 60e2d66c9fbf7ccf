#pragma once

#include "mlir/Dialect/LLVMIR/LLVMDialect.h"
#include "mlir/IR/BuiltinOps.h"
#include "mlir/IR/ImplicitLocOpBuilder.h"

namespace passlens::rt {

/// Adds constant globals to the top of a module, one for each stem, type and value. Repeats of a
/// stem are numbered. Each function gives the global's address at the builder's insertion point.
class ModuleSymbols {
public:
  using Builder = mlir::ImplicitLocOpBuilder;

  explicit ModuleSymbols(mlir::ModuleOp module) : module(module), table(module) {}

  mlir::Value constant(Builder &b, llvm::StringRef stem, mlir::Type type, mlir::Attribute value,
                       uint64_t alignment = 0);
  /// A string followed by a NUL.
  mlir::Value text(Builder &b, llvm::StringRef stem, llvm::StringRef text);
  /// A global whose value `build` computes. `key` must determine that value.
  mlir::Value record(Builder &b, llvm::StringRef stem, mlir::Type type, mlir::Attribute key,
                     llvm::function_ref<mlir::Value(Builder &)> build);
  /// The external global `__type_id_NAME`. If that name is taken, reports it and sets hadError().
  mlir::Value typeId(Builder &b, llvm::StringRef name);

  /// Adds a symbol op of the module to the table, named `stem` or the next free repeat of it.
  void name(mlir::Operation *symbol, llvm::StringRef stem);
  mlir::Operation *lookup(llvm::StringRef name) const { return table.lookup(name); }
  mlir::ModuleOp getModule() const { return module; }
  bool hadError() const { return error; }

private:
  mlir::Value global(Builder &b, llvm::StringRef stem, mlir::Type type, mlir::Attribute key,
                     llvm::function_ref<void(mlir::LLVM::GlobalOp)> initialize);
  mlir::LLVM::GlobalOp create(mlir::Location loc, mlir::Type type, mlir::LLVM::Linkage linkage);

  mlir::ModuleOp module;
  mlir::SymbolTable table;
  llvm::DenseMap<std::tuple<mlir::StringAttr, mlir::Type, mlir::Attribute>, mlir::LLVM::GlobalOp>
      globals;
  llvm::StringMap<unsigned> repeats;
  bool error = false;
};

} // namespace passlens::rt
