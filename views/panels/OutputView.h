// What the selected pass printed, or its stack trace.
#pragma once

#include "views/Panels.h"
#include "views/code/PlainTextView.h"

namespace passlens::views {

class OutputView : public PanelView {
public:
  void draw(ui::Rect area, const Context &context) override;
  void decorate(ui::Tab &tab, const Context &context) override;

private:
  PlainTextView lines;
};

} // namespace passlens::views
