#pragma once

#include "mlir/IR/BuiltinOps.h"
#include "mlir/Interfaces/CallInterfaces.h"
#include "mlir/Interfaces/FunctionInterfaces.h"
#include "llvm/ADT/SetVector.h"

namespace passlens::rt {

/// The custom call that a declaration stands for, or null.
mlir::StringAttr customCallName(mlir::Operation *function);

/// Finds the functions of a module that need the runtime's context, and those that can fail.
class ContextNeeds {
public:
  explicit ContextNeeds(mlir::ModuleOp module) : module(module), symbols(module) {}

  /// Fails, with a diagnostic, if a function needs the context but cannot be given it.
  mlir::LogicalResult analyze();

  bool takesContext(mlir::Operation *function) const { return withContext.contains(function); }
  bool canFail(mlir::Operation *function) const { return fallible.contains(function); }
  /// Null for an indirect call.
  mlir::FunctionOpInterface calleeOf(mlir::CallOpInterface call) const;

private:
  using Functions = llvm::SetVector<mlir::Operation *>;
  using Edges = llvm::DenseMap<mlir::Operation *, llvm::SmallVector<mlir::Operation *>>;

  mlir::LogicalResult verifyMarks(mlir::FunctionOpInterface function);
  void findCalls(mlir::Operation &user);

  mlir::ModuleOp module;
  mlir::SymbolTable symbols;
  Edges callees, callers;
  /// Functions whose signature cannot change, because not all their callers can.
  Functions frozen;
  Functions withContext, fallible;
};

} // namespace passlens::rt
