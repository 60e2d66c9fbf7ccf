// The layout of an open source: the timeline, and two docks of panels.
#pragma once

#include "views/Panels.h"
#include "views/shell/RunList.h"
#include "views/shell/TimelineView.h"

namespace passlens::views {

class WorkspaceView {
public:
  /// Takes over what shows the user's place, from the view of a run that is being replaced.
  void takePlaceFrom(WorkspaceView &earlier);
  void draw(ui::Rect area, const RunsSummary &runs, const Context &context);

private:
  /// Cuts the dock's tabs off `area`, and returns the room beside them.
  ui::Rect drawTabs(ui::Rect &area, Dock dock, const Context &context);
  void drawPanel(ui::Rect area, Dock dock, const Context &context);

  /// Makes it when first asked. Null if nothing has a panel for the command.
  PanelView *viewOf(Command command, const Context &context);

  bool isEnlarged = false;
  RunList runList;
  TimelineView timeline;
  std::map<Command, std::unique_ptr<PanelView>> views;
};

} // namespace passlens::views
