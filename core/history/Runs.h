#pragma once

#include "core/history/Expansions.h"

namespace passlens::history {

struct RunPair {
  OpRun gone, made;
};

/// Cuts a run of gone ops and the run that stands in its place into pieces that stand for each
/// other: at the functions that they share, and at each block if their blocks nest in the same way.
std::vector<RunPair> cutAtBlocks(const ir::Document &before, const ir::Document &after,
                                 const diff::Matching &matching, RunPair runs);

} // namespace passlens::history
