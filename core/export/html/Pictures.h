// The graphs and devices of a step, as assets/export/{graph,devices}.js read them.
#pragma once

#include "core/diff/Diff.h"
#include "core/export/html/Pool.h"
#include "core/graph/Drawing.h"

namespace passlens::html {

/// What is worked out once for a step, and used again for the next.
struct Scene {
  explicit Scene(ir::DocumentPtr document);

  ir::DocumentPtr document;
  devices::Report report;
  std::vector<graph::Drawable> functions;
};

/// A step that changed the IR.
struct Change {
  const Scene &before;
  const diff::Diff &diff;
};

constexpr size_t kMostFunctionsDrawn = 16, kMostDataflowsDrawn = 4;
constexpr size_t kMostNodesDrawn = 2000, kMostEdgesDrawn = 10'000;

/// Adds laid-out graphs to `pool`, and lists them with what is left out.
nlohmann::json addGraphs(const Scene &scene, const std::optional<Change> &change, Pool &pool);

nlohmann::json describeDevices(const Scene &scene, const std::optional<Change> &change);

} // namespace passlens::html
