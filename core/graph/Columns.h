// The second stage of layout: what lies left of what, and where.
#pragma once

#include "core/graph/Graph.h"

namespace passlens::graph {

/// A node, or a trunk: the vertical run of edges that pass layers by. A trunk is one column however
/// long it is, which keeps the layout near-linear.
struct Column {
  uint32_t firstLayer = 0;
  uint32_t lastLayer = 0;
  float width = 0;
  uint32_t lane = 0;
  float centre = 0;
  /// Its place in the order from left to right.
  uint32_t rank = 0;
};

struct Columns {
  /// The nodes, by their indices, and then the trunks.
  std::vector<Column> all;
  /// By edge: its trunk, or kNone if it leads to the next layer.
  std::vector<uint32_t> trunks;

  /// The column that an edge makes for as it leaves its node.
  uint32_t firstHop(const Graph &graph, uint32_t edge) const {
    return trunks[edge] == ir::kNone ? graph.edges[edge].to : trunks[edge];
  }
};

/// The nodes must have their widths. Columns that share a layer and a lane end up at least `gap`
/// apart; each lane has its own origin.
Columns placeColumns(const Graph &graph, llvm::ArrayRef<uint32_t> layers, float gap);

} // namespace passlens::graph
