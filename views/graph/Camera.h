// Which part of a graph is on the screen.
#pragma once

#include "core/graph/Graph.h"
#include "views/ui/Rect.h"

namespace passlens::views {

class GraphCamera {
public:
  /// Text is left out below the first, and a large graph opens at the second.
  static constexpr float kLegibleZoom = 0.3f, kComfortableZoom = 0.75f;
  static constexpr float kSmallestZoom = 0.00001f, kLargestZoom = 2;

  ui::Rect canvas;
  /// Until the camera is moved, the view has it frame whatever is shown.
  bool steered = false;

  /// Never zooms out past `smallest`; what is still too big is shown from its first node.
  void fit(const graph::Graph &graph, float smallest);
  void panBy(float x, float y);
  void zoomAround(ui::Point fixed, float factor);
  void centreOn(graph::Point point);
  /// Moves only if a row of the node is out of view or too small to read.
  void reveal(const graph::Node &node, size_t row);

  float zoom() const { return magnification; }
  /// Pixels for each unit of the layout.
  float scale() const;
  ui::Point toScreen(graph::Point point) const;
  graph::Point toGraph(ui::Point point) const;
  ui::Rect boxOf(const graph::Node &node) const;
  /// Row 0 is the title.
  ui::Rect rowOf(const graph::Node &node, size_t row) const;

private:
  /// From the canvas's top left to the graph's, in pixels.
  ui::Point pan;
  float magnification = 1;
};

} // namespace passlens::views
