// What text alone tells of a function that is copied into its caller.
#pragma once

#include "core/history/Excerpt.h"
#include "core/history/StepLinks.h"

namespace passlens::history {

/// Of the links that lead from a call to new ops, makes those to copies of the callee's ops lead
/// from the originals. The call remains as a further source.
llvm::Error traceCopiesToCallees(const Snapshot &before, const Excerpt &given,
                                 const Excerpt &result, std::vector<Link> &links);

/// Whether the step may have inlined one of the untouched functions around `lines`. It reads text,
/// but parses none.
llvm::Expected<bool> mayHaveInlined(const Snapshot &before, const Snapshot &after,
                                    const UntouchedLines &untouched,
                                    llvm::ArrayRef<uint32_t> lines);

} // namespace passlens::history
