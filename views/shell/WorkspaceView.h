// The layout of an open source: the timeline, and two docks of panels.
#pragma once

#include "views/Panels.h"
#include "views/shell/TimelineView.h"

namespace passlens::views {

class WorkspaceView {
public:
  WorkspaceView();
  void draw(ui::Rect area, const Context &context);

private:
  /// Cuts the dock's tabs off `area`, and returns the room beside them.
  ui::Rect drawTabs(ui::Rect &area, Dock dock, const Context &context);
  void drawPanel(ui::Rect area, Dock dock, const Context &context);

  TimelineView timeline;
  /// In the order of `panels()`.
  std::vector<std::unique_ptr<PanelView>> views;
};

} // namespace passlens::views
