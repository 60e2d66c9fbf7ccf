// A laid-out graph as a file. Lines count from 1.
#pragma once

#include "core/graph/Graph.h"

#include <nlohmann/json_fwd.hpp>

namespace passlens::graph {

nlohmann::json toJson(const Graph &graph);
/// `metrics` must be those of the layout.
std::string toSvg(const Graph &graph, const Metrics &metrics = {});
std::string toDot(const Graph &graph);

} // namespace passlens::graph
