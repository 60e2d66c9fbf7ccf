// What a compiler prints between dumps: diagnostics, stack traces and the noise of a build.
#pragma once

#include "core/worker/StepInfo.h"

namespace passlens::logs {

bool reportsError(llvm::StringRef text);
bool reportsCrash(llvm::StringRef text);

/// Adds the diagnostics in `text` to `step`, and the text to its output while that is shorter than
/// `limit`. Of a longer text, both ends are kept.
void attachMessages(llvm::StringRef text, size_t limit, StepReport &step);

} // namespace passlens::logs
