// A laid-out graph as a file. Lines count from 1.
#pragma once

#include "core/graph/Graph.h"

#include <nlohmann/json_fwd.hpp>

namespace passlens::graph {

nlohmann::json toJson(const Graph &graph);
/// `metrics` must be those of the layout.
std::string toSvg(const Graph &graph, const Metrics &metrics = {});
std::string toDot(const Graph &graph);

/// As `json`, `dot`, or else SVG.
std::string render(const Graph &graph, llvm::StringRef format, const Metrics &metrics = {});

} // namespace passlens::graph
