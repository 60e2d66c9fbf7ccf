// The bars above and below the panels.
#pragma once

#include "views/Context.h"

namespace passlens::views {

/// The menus, the stepping buttons if a source is open, and the way into the palette.
void drawTopBar(ui::Rect bar, bool hasSource, const Actions &actions);

/// What is going on, with its progress. `notice` is the outcome of the last action.
void drawStatusBar(ui::Rect bar, llvm::StringRef notice, const Context &context);

} // namespace passlens::views
