#pragma once

#include "passes/reduce/Edits.h"

#include "mlir/Interfaces/FunctionInterfaces.h"
#include "llvm/ADT/MapVector.h"

namespace passlens::reduce {

/// For each name, the ops that refer to a symbol of that name in any symbol table.
using SymbolUsers = llvm::DenseMap<mlir::StringAttr, llvm::SmallVector<mlir::Operation *, 1>>;
SymbolUsers findSymbolUsers(mlir::Operation *root);

/// The terminators that leave the function.
llvm::SmallVector<mlir::Operation *> returnsOf(mlir::FunctionOpInterface function);

/// Calls `change`, which inserts or erases arguments of `function`.
mlir::LogicalResult changeArguments(mlir::FunctionOpInterface function,
                                    llvm::function_ref<mlir::LogicalResult()> change);
/// `dropped` has at least one of them. The returns stay as they are.
mlir::LogicalResult eraseResults(mlir::FunctionOpInterface function,
                                 const llvm::BitVector &dropped);

/// Removes ops and values, and when it is destroyed fills the holes that they left.
class Mender {
public:
  Mender(mlir::Operation *root, Repair repair) : root(root), repair(repair) {}
  ~Mender();

  /// Any value of this type that `before` can use.
  mlir::Value standIn(mlir::Type type, mlir::Operation *before);
  /// Gives the users of `value` such a stand-in.
  void replace(mlir::Value value, mlir::Operation *before);
  /// Erase users first, so that only the values that stay in use need stand-ins.
  void erase(mlir::Operation *op);

private:
  /// The function that a new argument would have to come from, or null.
  static mlir::FunctionOpInterface functionAround(mlir::Operation *op);
  void dropReturnedHoles(mlir::FunctionOpInterface function);
  void returnAbandoned(mlir::FunctionOpInterface function);
  void passHolesIn(mlir::FunctionOpInterface function);

  mlir::Operation *root;
  Repair repair;
  /// Casts of nothing, which stand for the values that are gone.
  llvm::DenseSet<mlir::Operation *> holes;
  /// Values that have lost a use.
  llvm::DenseSet<mlir::Value> abandoned;
  llvm::DenseSet<mlir::Operation *> changedFunctions;
};

} // namespace passlens::reduce
