#pragma once

#include "mlir/Pass/PassInstrumentation.h"

#include <string>

namespace passlens::recorder {

/// The symbol of the innermost op that has one, the top module aside. Null if there is none.
const char *symbolAround(mlir::Operation *op);

/// Knows which symbol each thread is running a pass on, and tells the crash handlers.
class PassWatcher : public mlir::PassInstrumentation {
public:
  PassWatcher();

  void runBeforePass(mlir::Pass *pass, mlir::Operation *op) override;
  void runAfterPass(mlir::Pass *pass, mlir::Operation *op) override;
  void runAfterPassFailed(mlir::Pass *pass, mlir::Operation *op) override;

  /// As `StepInfo::failedOn`.
  std::string failedOn;

private:
  uint64_t turns = 0;
};

} // namespace passlens::recorder
