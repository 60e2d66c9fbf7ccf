// The elements of a run's results, shaded by size.
#pragma once

#include "views/Context.h"
#include "views/ui/Scroll.h"

namespace passlens::views {

class ResultTable {
public:
  void draw(ui::Rect area, const RunOutcome &outcome, const Context &context);

private:
  ui::RowScroll scroll;
};

} // namespace passlens::views
