// Where the built-in pipeline takes over from a step of any run.
#pragma once

#include "core/worker/StepInfo.h"

#include "llvm/ADT/ArrayRef.h"

namespace passlens::reduce {

/// The index of the first of `builtIn` that is still to run once the first `done` of `passes` have.
/// That is 0 unless `passes` are, or contain, a stretch of the built-in pipeline.
size_t findResumption(llvm::ArrayRef<PassInfo> passes, size_t done,
                      llvm::ArrayRef<PassInfo> builtIn);

/// Whether a program can be compiled without this pass of the built-in pipeline.
bool onlyOptimizes(const PassInfo &pass);

} // namespace passlens::reduce
