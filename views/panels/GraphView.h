// The control-flow graph of one function, beside a list of the others.
#pragma once

#include "views/Panels.h"
#include "views/panels/SymbolList.h"

namespace passlens::views {

class GraphView : public PanelView {
public:
  void draw(ui::Rect area, const Context &context) override;

private:
  void drawFunctions(ui::Rect area, const Context &context);
  void drawHeader(ui::Rect bar, const Context &context);
  void moveCamera(const Context &context);
  void panBy(float x, float y);
  void pointAt(ui::Interaction mouse, const Context &context);
  /// Never zooms out past `smallest`; what is still too big is shown from its entry.
  void fit(float smallest);
  void zoomAround(ui::Point fixed, float factor);

  void drawEdge(const graph::Edge &edge) const;
  void drawNode(const graph::Node &node, bool selected) const;

  /// Pixels for each unit of the layout.
  float scale() const;
  ui::Point toScreen(graph::Point point) const;
  ui::Rect boxOf(const graph::Node &node) const;

  std::shared_ptr<const FunctionGraph> shown;
  SymbolList functions;
  ui::Rect canvas;
  /// From the canvas's top left to the graph's, in pixels.
  ui::Point pan;
  float zoom = 1;
  /// Until the user moves the camera, it frames whatever is shown.
  bool steered = false;
  ui::Point lastMouse;
  std::string selectedNode;
};

} // namespace passlens::views
