#pragma once

#include "mlir/Pass/PassInstrumentation.h"

#include <string>

namespace passlens::recorder {

/// The symbol of the innermost op that has one, the top module aside. Null if there is none.
const char *symbolAround(mlir::Operation *op);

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
