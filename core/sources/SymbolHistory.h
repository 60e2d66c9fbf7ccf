#pragma once

#include "core/trace/Trace.h"

#include <stop_token>

namespace passlens {

/// The indices of the steps at which an op called `symbol` appears, changes or vanishes, at any
/// depth. It reads each step that changed anything.
llvm::Expected<std::vector<size_t>> stepsChanging(const TraceView &trace, llvm::StringRef symbol,
                                                  const std::stop_token &stop = {});

} // namespace passlens
