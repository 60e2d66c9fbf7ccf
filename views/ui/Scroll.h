// Scrolling. ImGui's own is in float pixels, which cannot address a million lines.
#pragma once

#include "views/ui/Rect.h"

#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/STLFunctionalExtras.h"

#include <functional>
#include <optional>

namespace passlens::ui {

float scrollbarWidth();
/// A scrollbar for a view of `visible` units that starts at `position`, out of `total`. Returns
/// the position that it was dragged to.
std::optional<double> scrollbar(Rect track, double position, double visible, double total);

/// Rows of one kind and height, in a list that has several kinds.
struct Section {
  size_t count;
  float height;
  std::function<void(size_t row, Rect box)> draw;
};

/// Scrolls rows by index. Only the rows in view are ever measured or drawn.
class RowScroll {
public:
  using Height = llvm::function_ref<float(size_t row)>;
  using DrawRow = llvm::function_ref<void(size_t row, Rect box)>;

  /// Lays a scrollbar over the right edge of `area`.
  void draw(Rect area, size_t count, Height height, DrawRow drawRow);
  void draw(Rect area, size_t count, float height, DrawRow drawRow) {
    draw(area, count, [&](size_t) { return height; }, drawRow);
  }

  void draw(Rect area, llvm::ArrayRef<Section> sections);

  /// Scrolls no further than it takes to show `row` and its neighbours.
  void reveal(size_t row) { revealed = row; }
  /// Puts the top of `row` at `offset` pixels below the top of the view.
  void place(size_t row, float offset = 0) {
    top = static_cast<double>(row);
    pendingPixels = -offset;
    revealed.reset();
  }
  void scrollBy(float pixels) { pendingPixels += pixels; }
  void scrollToEdge(bool bottom) { place(bottom ? std::numeric_limits<uint32_t>::max() : 0); }

  size_t firstRow() const { return static_cast<size_t>(top); }
  /// One past the last row that was drawn.
  size_t endRow() const { return end; }

private:
  /// A row's index, plus the share of it that is above the view.
  double top = 0;
  size_t end = 0;
  float pendingPixels = 0;
  std::optional<size_t> revealed;
};

/// Scrolls content that is short enough to be laid out whole.
class PageScroll {
public:
  /// `content` cuts what it needs from the top of an endless column.
  void draw(Rect area, float padding, llvm::function_ref<void(Rect &column)> content);

  void scrollBy(float pixels) { offset += pixels; }
  void scrollToEdge(bool bottom) { offset = bottom ? contentHeight : 0; }

private:
  float offset = 0, contentHeight = 0;
};

} // namespace passlens::ui
