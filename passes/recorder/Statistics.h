// Pass statistics. A release build of MLIR has none in its own passes, and prints none of ours.
#pragma once

#include "core/worker/StepInfo.h"

#include "mlir/Pass/PassInstrumentation.h"
#include "llvm/ADT/MapVector.h"

namespace mlir {
class PassManager;
} // namespace mlir

namespace passlens::recorder {

/// Adds up counters over the copies of a pass that the threads run.
class StatisticsTally : public mlir::PassInstrumentation {
public:
  std::vector<Statistic> totalsOf(llvm::StringRef argument) const;
  /// As `--mlir-pass-statistics-display=list` does.
  void print(llvm::raw_ostream &out) const;

  void runAfterPass(mlir::Pass *pass, mlir::Operation *op) override;
  void runAfterPassFailed(mlir::Pass *pass, mlir::Operation *op) override;

private:
  struct Counters {
    std::string name, argument;
    std::vector<Statistic> values;
  };
  llvm::MapVector<const mlir::Pass *, Counters> copies;
};

/// Does what `--mlir-pass-statistics` asks for, if it was given and MLIR itself cannot.
void reportStatisticsIfAsked(mlir::PassManager &passes);

} // namespace passlens::recorder
