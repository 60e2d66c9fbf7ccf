// A side list of symbols with a filter, shared by the outline and the graph.
#pragma once

#include "views/ui/Scroll.h"
#include "views/ui/Widgets.h"

#include <vector>

namespace passlens::views {

/// How wide the list is beside `area` until the user resizes it.
inline float symbolListEms(ui::Rect area) { return area.width() > ui::em(70) ? 17 : 13; }

/// A narrow panel goes without the list, and leaves it to Go to Symbol.
inline bool hasRoomForSymbols(ui::Rect area) { return area.width() >= ui::em(44); }

class SymbolList {
public:
  struct Item {
    llvm::StringRef name;
    ui::Icon icon;
    uint32_t depth = 0;
    /// At the right of the row, and in its tooltip.
    std::string note, tip;
    bool changed = false;
  };

  /// Call when the items are no longer those that were last drawn.
  void itemsChanged() { matches.reset(); }

  /// Returns the item that was clicked. The list follows `current` when that changes.
  std::optional<size_t> draw(ui::Rect area, llvm::StringRef hint, size_t count,
                             std::optional<size_t> current, llvm::function_ref<Item(size_t)> item);

private:
  std::string filter;
  std::optional<std::vector<size_t>> matches;
  std::optional<size_t> followed;
  ui::RowScroll scroll;
};

} // namespace passlens::views
