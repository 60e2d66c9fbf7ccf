// A function's control flow or dataflow, or the module's calls, beside a list of the functions.
#pragma once

#include "views/Panels.h"
#include "views/graph/Camera.h"
#include "views/panels/SymbolList.h"

namespace passlens::views {

class GraphView : public PanelView {
public:
  void draw(ui::Rect area, const Context &context) override;

private:
  /// Keeps the selection, and what is on the screen in its place.
  void switchGraph(std::shared_ptr<const FunctionGraph> next, const Context &context);
  /// Selects the node of the line that the text has selected.
  void followCursor(const ParsedIr &source, const Context &context);
  void drawFunctions(ui::Rect area, const ParsedIr *source, const Context &context);
  void drawHeader(ui::Rect bar, const Context &context);
  void moveCamera(const Context &context);
  /// Where the minimap goes, unless all of the graph is in view.
  std::optional<ui::Rect> placeMinimap() const;
  void pointAt(ui::Interaction mouse, const ParsedIr &source, const Context &context);

  std::shared_ptr<const FunctionGraph> shown;
  SymbolList functions;
  GraphCamera camera;
  ui::Point lastMouse;
  uint32_t selectedNode = ir::kNone;
  /// The selected line as it was last seen.
  std::optional<uint32_t> cursor;
};

} // namespace passlens::views
