// A graph from one step to the next: what changed, and keeping the rest still.
#pragma once

#include "core/diff/Diff.h"
#include "core/graph/Graph.h"

namespace passlens::graph {

/// Marks the added and modified nodes of `after`, and appends those that only `before` has.
void markChanges(Graph &after, const Graph &before, const diff::Diff &changes);

/// Gives the line of the earlier text that holds the same thing as one of the later, or kNone.
using LineMap = llvm::function_ref<uint32_t(uint32_t)>;

/// Lays out `graph` with its nodes where they are in `earlier`, unless others need their room.
/// If that would leave the picture mostly empty, it is laid out afresh.
void layOutNear(Graph &graph, const Graph &earlier, LineMap toEarlier, const Metrics &metrics = {});

} // namespace passlens::graph
