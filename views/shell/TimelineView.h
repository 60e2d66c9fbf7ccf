// The steps of the pipeline, by phase.
#pragma once

#include "views/Context.h"
#include "views/ui/Scroll.h"

namespace passlens::views {

class TimelineView {
public:
  void draw(ui::Rect area, const Context &context);

private:
  struct Row {
    size_t step;
    /// The heading of the phase that begins at `step`.
    bool heading;
  };

  void listRows(const Model &model);
  void follow(size_t step, size_t &followed);

  std::shared_ptr<const TraceView> listed;
  std::vector<Row> rows;
  double totalSeconds = 0;
  ui::RowScroll scroll;
  size_t followedSelection = 0, followedProgress = 0;
};

} // namespace passlens::views
