// The history of the op that was clicked.
#pragma once

#include "views/Panels.h"
#include "views/ui/Scroll.h"

namespace passlens::views {

class HistoryView : public PanelView {
public:
  void draw(ui::Rect area, const Context &context) override;

private:
  ui::RowScroll scroll;
  /// The op and the event that were last scrolled to.
  std::optional<std::pair<history::Place, size_t>> revealed;
};

} // namespace passlens::views
