// Where in a module a pass can run.
#pragma once

#include "mlir/IR/BuiltinOps.h"
#include "mlir/Pass/Pass.h"

#include <map>

namespace passlens::inspection {

class Placement {
public:
  explicit Placement(mlir::ModuleOp module);

  /// Pipelines that run `pass` wherever it can run. The first keeps to the outermost such ops; a
  /// second, if there is one, reaches those nested in them, such as the modules of kernels.
  std::vector<std::string> pipelinesFor(const mlir::Pass &pass) const;

private:
  using Nesting = std::vector<llvm::StringRef>;
  void add(mlir::Operation *op, Nesting &nesting);

  /// One of the ops at each place that a pass manager can reach.
  std::map<Nesting, mlir::Operation *> places;
};

} // namespace passlens::inspection
