// Which device holds each tensor of a module, and why.
#pragma once

#include "mlir/IR/BuiltinOps.h"
#include "mlir/Interfaces/ControlFlowInterfaces.h"
#include "mlir/Interfaces/FunctionInterfaces.h"

#include <deque>

namespace passlens::stream {

class Placement {
public:
  /// Something that is on exactly one device: an op and its results, a global, a parameter of a
  /// function, or a value that several tensors may flow into.
  struct Site {
    size_t order = 0;
    /// The op or global to annotate, if there is one.
    mlir::Operation *op = nullptr;
    /// Whether it computes from tensors, and so never follows its users.
    bool computes = false;
    /// The operands that must be on its device, the most decisive first.
    llvm::SmallVector<mlir::OpOperand *, 2> inputs;
    llvm::SmallVector<Site *, 2> users;

    /// Null if the module has no default device.
    mlir::Attribute affinity;
    std::string reason;
    /// What first named the device, as a noun phrase.
    mlir::StringAttr origin;
    bool isDerived = false;
  };

  explicit Placement(mlir::ModuleOp module);

  const std::deque<Site> &getSites() const { return sites; }
  mlir::Attribute affinityOf(mlir::Value tensor) const { return siteOfValue.at(tensor)->affinity; }

private:
  void visit(mlir::Operation *op);
  void visitFunction(mlir::FunctionOpInterface function);
  void visitRegionBranch(mlir::RegionBranchOpInterface op);
  void visitProducer(mlir::Operation *op);
  void applyPins();
  void solve();

  Site &newSite();
  Site &siteOf(mlir::Value value);
  /// Arguments are numbered first, then results. A global is its own parameter 0.
  Site &parameterSite(mlir::Operation *owner, unsigned index);
  void fix(Site &site, mlir::Attribute affinity, const llvm::Twine &reason,
           const llvm::Twine &origin);
  static void flowsInto(mlir::OpOperand &operand, Site &site);

  mlir::ModuleOp module;
  mlir::SymbolTable symbols;
  std::deque<Site> sites;
  llvm::DenseMap<mlir::Value, Site *> siteOfValue;
  llvm::DenseMap<std::pair<mlir::Operation *, unsigned>, Site *> siteOfParameter;
};

} // namespace passlens::stream
