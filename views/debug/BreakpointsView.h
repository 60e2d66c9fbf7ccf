#pragma once

#include "views/debug/Stops.h"

namespace passlens::views {

class BreakpointsView : public PanelView {
public:
  explicit BreakpointsView(Stops &stops) : stops(stops) {}

  void draw(ui::Rect area, const Context &context) override;
  void decorate(ui::Tab &tab, const Context &context) override;

private:
  Stops &stops;
  ui::RowScroll scroll;
};

} // namespace passlens::views
