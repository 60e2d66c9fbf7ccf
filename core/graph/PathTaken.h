// The way that a run went through device switches.
#pragma once

#include "core/graph/Graph.h"

namespace passlens::graph {

/// What a run reports.
struct Run {
  struct Device {
    /// `cpu`, `vulkan` or `cuda`.
    std::string kind;
    /// The device globals that held it, each as `@name`.
    std::vector<std::string> globals;
  };
  /// The function that was called. If this is empty, any may have been.
  std::string function;
  std::vector<Device> devices;
};

/// Follows each device of the run to the switches that test it. Marks their edges, the blocks that
/// they chose, and those that they ruled out. Branches on data stay unknown.
void markPathTaken(Graph &graph, const ir::Document &document, const Run &run);

} // namespace passlens::graph
