// What would move with an op pinned, or with another default device.
#pragma once

#include "views/Context.h"
#include "views/ui/Scroll.h"

namespace passlens::views {

class WhatIfView {
public:
  /// `question` is the title. The lines of `overrides` are those of `step`.
  WhatIfView(std::string question, size_t step, devices::Overrides overrides)
      : question(std::move(question)), step(step), overrides(std::move(overrides)) {}

  /// Returns false once the user has closed it, or has gone to a step that it is not about.
  bool draw(ui::Rect area, const Context &context);

private:
  void drawOutcome(ui::Rect area, const devices::Outcome &outcome, const Context &context);

  std::string question;
  size_t step;
  devices::Overrides overrides;
  ui::RowScroll rows;
};

} // namespace passlens::views
