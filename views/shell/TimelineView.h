// The steps of the pipeline, by phase.
#pragma once

#include "views/Context.h"
#include "views/ui/Scroll.h"

#include <set>

namespace passlens::views {

class TimelineView {
public:
  void draw(ui::Rect area, const Context &context);

private:
  struct Row {
    enum class Kind : uint8_t { Step, Heading, Fold } kind;
    /// A heading is that of the phase that begins here. A fold stands for `count` steps.
    size_t step, count = 1;
  };

  void listRows(const Context &context);
  void follow(size_t step, size_t &followed);
  void drawFold(ui::Rect box, Row row, const Context &context);

  /// What `rows` were made from.
  std::shared_ptr<const TraceView> listed;
  std::optional<size_t> keptWhileHiding;
  std::vector<Row> rows;
  /// Steps that the user has been to or has unfolded, around which nothing folds again.
  std::set<size_t> opened;
  double totalSeconds = 0;
  ui::RowScroll scroll;
  size_t followedSelection = 0, followedProgress = 0;
};

} // namespace passlens::views
