#pragma once

#include "core/worker/StepInfo.h"

#include "mlir/Pass/PassInstrumentation.h"
#include "llvm/ADT/DenseMap.h"

namespace passlens::recorder {

/// Watches one step's pass, on all the threads that it runs on.
class PassWatcher : public mlir::PassInstrumentation {
public:
  explicit PassWatcher(std::string argument) : argument(std::move(argument)) {}

  /// From now on, a crash or a `giveUpSignal` prints the symbol that is being worked on.
  static void installSignalHandlers(const char *program);

  /// Fills in `statistics` and `failedOn`.
  void report(StepInfo &step) const;

  void runBeforePass(mlir::Pass *pass, mlir::Operation *op) override;
  void runAfterPass(mlir::Pass *pass, mlir::Operation *op) override;
  void runAfterPassFailed(mlir::Pass *pass, mlir::Operation *op) override;

private:
  std::string argument;
  /// Each thread runs a copy of the pass.
  llvm::DenseMap<const mlir::Pass *, std::vector<Statistic>> statistics;
  std::string failedOn;
};

} // namespace passlens::recorder
