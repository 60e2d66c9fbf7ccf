// Which dispatch or transfer takes data from which.
#pragma once

#include "core/devices/Devices.h"
#include "core/graph/Graph.h"

namespace passlens::graph {

/// For Graph::devices.
std::vector<std::string> deviceNames(const devices::Report &report);

/// Follows values, and buffers from their writers to their readers.
Graph dataflowGraph(const ir::Document &document, ir::OpId function, const devices::Report &report);

/// Gives each device that the nodes are on a lane, if there are any.
void assignLanes(Graph &graph);

} // namespace passlens::graph
