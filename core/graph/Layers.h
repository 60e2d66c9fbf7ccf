// The first stage of layout: which edges close loops, and which row each node is in.
#pragma once

#include "core/graph/Graph.h"

namespace passlens::graph {

/// Sets Edge::back, and gives each node's layer. Every other edge leads downwards, and what follows
/// a loop lies below its body.
std::vector<uint32_t> assignLayers(Graph &graph);

} // namespace passlens::graph
