// The original run and its forks, above the timeline.
#pragma once

#include "views/Context.h"
#include "views/ui/Scroll.h"

namespace passlens::views {

/// What the views show of the runs beside the one in front.
struct RunsSummary {
  struct Run {
    std::string title;
    SessionView session;
    bool isUnsaved;
  };
  /// The original is first.
  std::vector<Run> runs;
  size_t front = 0;
  /// The name of the original's file, if that has changed since it was run.
  std::string changedFile;
};

class RunList {
public:
  /// Cuts its room off the top of `area`; none while there is no fork.
  void draw(ui::Rect &area, const RunsSummary &summary, const Context &context);

private:
  ui::RowScroll scroll;
  std::optional<size_t> revealed;
};

} // namespace passlens::views
