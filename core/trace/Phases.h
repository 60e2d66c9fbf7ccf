#pragma once

#include "core/trace/Trace.h"

namespace passlens {

/// The last step of the stream phase, or else the last of all. There each op has its device, and
/// all kernels exist but are still written on tensors.
inline const std::shared_ptr<const Step> &endOfStreamPhase(const TraceView &trace) {
  for (const auto &step : llvm::reverse(trace.steps))
    if (step->pass.phase == "stream")
      return step;
  return trace.steps.back();
}

} // namespace passlens
