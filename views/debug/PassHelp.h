// What a pass does and which options it has, beside the pipeline's editor.
#pragma once

#include "core/catalog/Catalog.h"
#include "core/catalog/Prose.h"
#include "views/ui/Scroll.h"

namespace passlens::views {

class PassHelp {
public:
  /// Returns the option that was clicked, or null.
  const catalog::PassOption *draw(ui::Rect area, const catalog::PassDoc &pass);

private:
  const catalog::PassDoc *shown = nullptr;
  std::vector<catalog::Block> description;
  ui::PageScroll scroll;
};

} // namespace passlens::views
