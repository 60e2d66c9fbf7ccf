#pragma once

#include "mlir/Pass/PassInstrumentation.h"

#include <string>

namespace passlens::recorder {

/// Knows which symbol each thread is running a pass on.
class PassWatcher : public mlir::PassInstrumentation {
public:
  /// From now on, a crash or a `giveUpSignal` prints the symbol that is being worked on.
  static void installSignalHandlers(const char *program);

  void runBeforePass(mlir::Pass *pass, mlir::Operation *op) override;
  void runAfterPass(mlir::Pass *pass, mlir::Operation *op) override;
  void runAfterPassFailed(mlir::Pass *pass, mlir::Operation *op) override;

  /// As `StepInfo::failedOn`.
  std::string failedOn;
};

} // namespace passlens::recorder
