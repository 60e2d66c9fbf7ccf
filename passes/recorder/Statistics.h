#pragma once

#include "core/worker/StepInfo.h"

namespace mlir {
class Pass;
} // namespace mlir

namespace passlens::recorder {

/// The counters of `pass`. A release build of MLIR has none in its own passes.
std::vector<Statistic> readStatistics(const mlir::Pass &pass);

} // namespace passlens::recorder
