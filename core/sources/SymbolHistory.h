#pragma once

#include "core/trace/Trace.h"

namespace passlens {

/// The same steps, with the ops called `symbol`, at any depth, as all of their IR. A step is
/// `changed` if such an op appears, changes or vanishes in it. Reads each step that changed
/// anything, and fails if none has the symbol.
llvm::Expected<TraceView> historyOf(const TraceView &trace, llvm::StringRef symbol);

} // namespace passlens
