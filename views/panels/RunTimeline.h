// What each device did during a run: a lane of bars for each, and a list under them.
#pragma once

#include "views/Context.h"
#include "views/ui/Scroll.h"

namespace passlens::views {

class RunTimeline {
public:
  void draw(ui::Rect area, const RunResults &results, const Context &context);

private:
  void drawLane(ui::Rect lane, const runtime::DeviceInfo &device, double total,
                const RunResults &results, const Context &context) const;
  void followWheel(ui::Rect lanes);

  /// The part of the whole time that the lanes show.
  double from = 0, span = 1;
  ui::RowScroll scroll;
};

} // namespace passlens::views
