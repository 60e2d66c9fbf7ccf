// The JSON of `steps` and `export`, which docs/commands.md and docs/exports.md describe.
#pragma once

#include "core/trace/Trace.h"

namespace passlens {

/// All but the IR.
void describeTrace(const TraceView &trace, llvm::raw_ostream &out);

/// The same for only `steps`, each with its IR. It holds one step in memory at a time.
llvm::Error exportJson(const TraceView &trace, StepRange steps, llvm::raw_ostream &out,
                       llvm::ArrayRef<Note> notes = {},
                       llvm::function_ref<llvm::Error(const Step &)> beforeStep = nullptr);

} // namespace passlens
