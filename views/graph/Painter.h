// Draws a laid-out graph, with less detail the further the camera is zoomed out.
#pragma once

#include "views/graph/Camera.h"
#include "views/model/Graphs.h"

namespace passlens::views {

struct GraphPainter {
  const FunctionGraph &shown;
  const GraphCamera &camera;
  /// A node's index and a line of the document, or kNone.
  uint32_t selectedNode, selectedLine;

  void draw() const;
  /// The whole graph in `map`, with a frame around what the camera sees.
  void drawMinimap(ui::Rect map) const;

private:
  ui::Role colorOf(uint32_t device) const;
  ui::Role colorOf(const graph::Node &node) const;
  void drawLane(const graph::Lane &lane) const;
  void drawLaneName(const graph::Lane &lane) const;
  void drawEdge(const graph::Edge &edge) const;
  void drawNode(const graph::Node &node, bool selected) const;
  void drawTitle(const graph::Node &node) const;
  void drawRow(const graph::Node &node, size_t row) const;
};

} // namespace passlens::views
