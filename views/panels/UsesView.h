// The lines that use a value, block, symbol or alias.
#pragma once

#include "views/Panels.h"
#include "views/ui/Scroll.h"

namespace passlens::views {

class UsesView : public PanelView {
public:
  void draw(ui::Rect area, const Context &context) override;
  void decorate(ui::Tab &tab, const Context &context) override {
    tab.hidden = !context.selection.name;
  }

private:
  ui::RowScroll scroll;
  std::shared_ptr<const std::vector<uint32_t>> shown;
};

} // namespace passlens::views
