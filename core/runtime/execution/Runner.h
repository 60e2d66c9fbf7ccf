#pragma once

#include "core/runtime/RunOptions.h"
#include "core/runtime/RunReport.h"

namespace passlens::runtime {

/// Loads the program at `path` into this process, and does with it what `options` say. Failed
/// checks and assertions are part of the report.
llvm::Expected<RunReport> runProgram(llvm::StringRef path, const RunOptions &options);

} // namespace passlens::runtime
