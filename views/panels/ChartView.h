// Op counts by dialect and time, across the pipeline.
#pragma once

#include "views/Panels.h"

namespace passlens::views {

class ChartView : public PanelView {
public:
  void draw(ui::Rect area, const Context &context) override;

private:
  /// Kept while the pipeline adds steps.
  std::shared_ptr<const history::Census> shown;
};

} // namespace passlens::views
