// What the selected pass does, and what it cost.
#pragma once

#include "core/catalog/Prose.h"
#include "views/Panels.h"
#include "views/ui/Scroll.h"

namespace passlens::views {

class PassView : public PanelView {
public:
  void draw(ui::Rect area, const Context &context) override;

private:
  size_t described = 0;
  std::vector<catalog::Block> explanation;
  ui::PageScroll description, facts;
};

} // namespace passlens::views
