// Draws the signs that features put on steps and lines.
#pragma once

#include "views/Feature.h"

namespace passlens::views {

/// Cuts room for each from one end of `row`. Call it before whatever else takes the mouse there.
void drawMarks(llvm::ArrayRef<Mark> marks, ui::Id id, bool hovered, ui::Rect &row, ui::Align side);

/// Adds `paragraph` to a tooltip, unless it is empty.
void addParagraph(std::string &tip, llvm::StringRef paragraph);

} // namespace passlens::views
