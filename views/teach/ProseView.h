// Documentation, laid out to the width of a column.
#pragma once

#include "core/catalog/Prose.h"
#include "views/ui/Draw.h"

namespace passlens::views {

/// Removes the room that it takes from the top of `column`.
void drawProse(ui::Rect &column, llvm::ArrayRef<catalog::Block> blocks,
               ui::Role ink = ui::Role::Text);

} // namespace passlens::views
