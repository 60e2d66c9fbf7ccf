// What is drawn above the panels: popups, dialogs and drop-down lists.
#pragma once

#include "views/ui/Widgets.h"

namespace passlens::ui {

/// A popup that closes on a click outside it. While it is open, `content` is given its area and
/// returns whether to close it.
void popup(Id id, bool open, Rect place, llvm::function_ref<bool(Rect)> content);
bool anyPopupOpen();
void closePopups();

/// Dims and blocks all else. `content` is given a card of at most this size, near the top. Returns
/// whether the user clicked beside the card.
bool modal(float width, float height, llvm::function_ref<void(Rect)> content);

/// A button that shows `items[current]` and opens a list of them. Returns the one picked.
std::optional<size_t> dropdown(Id id, Rect box, llvm::ArrayRef<std::string> items, size_t current);

} // namespace passlens::ui
