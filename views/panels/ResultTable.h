// A run's results, as shaded numbers or as heat maps.
#pragma once

#include "views/Context.h"
#include "views/ui/Scroll.h"

namespace passlens::views {

class ResultTable {
public:
  enum class Form : uint8_t { Numbers, HeatMap };

  /// `isDifference` says that zeros are elements on which two devices agree.
  void draw(ui::Rect area, const RunOutcome &outcome, Form form, bool isDifference,
            const Context &context);

private:
  ui::RowScroll scroll;
};

} // namespace passlens::views
