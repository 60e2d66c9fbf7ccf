// Making forks, and trying them before they are shown.
#pragma once

#include "core/sources/Fork.h"
#include "core/sources/Session.h"

namespace passlens::debug {

/// The steps of the whole run, whether they have run or not. Of a log, only those up to the end of
/// the compilation that `step` is in.
std::vector<PassInfo> listSteps(const TraceView &trace, size_t step);

/// Goes on from `step` with the passes that follow it. If `step` failed, it goes on from the step
/// before, so that its pass runs again.
Fork forkAt(const SessionView &run, size_t step);

/// The step whose IR an edit of `fork` starts from.
const Step &editedStep(const Fork &fork);

/// Puts the large constants of `step` back into an edit of its `Literals::Folded` text.
llvm::Expected<std::string> restoreConstants(const Step &step, llvm::StringRef edited);

/// Starts `options.fork` without running a pass. Gives what is wrong with its IR, at lines of that
/// IR; fails if anything else is wrong.
llvm::Expected<std::vector<Diagnostic>> tryFork(const SourceOptions &options,
                                                const std::stop_token &stop = {});

} // namespace passlens::debug
