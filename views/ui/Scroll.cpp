#include "views/ui/Scroll.h"

#include "views/ui/Focus.h"
#include "views/ui/Widgets.h"

namespace passlens::ui {
namespace {

float wheelPixels(Rect area) { return -wheelOver(area).y * 3 * codeLineHeight(); }

/// The position `pixels` below `position`, within [0, count].
double advance(double position, double pixels, size_t count, RowScroll::Height height) {
  if (position >= count) {
    position = count;
  } else {
    pixels += (position - std::floor(position)) * height(static_cast<size_t>(position));
  }
  auto row = static_cast<size_t>(position);
  while (pixels < 0 && row > 0)
    pixels += height(--row);
  // Half a pixel of slack keeps rounding from leaving a sliver of the row above.
  while (row < count && pixels + 0.5 >= height(row))
    pixels -= height(row++);
  return row == count || pixels <= 0 ? row : row + pixels / height(row);
}

/// The bar takes the mouse before the content under it, but is painted after it.
class Scrollbar {
public:
  Scrollbar(Rect track, double visible, double total)
      : track(track), range(total - visible), horizontal(track.width() > track.height()) {
    length = horizontal ? track.width() : track.height();
    thumbLength = std::min(length, std::max<float>(em(1.8f), length * visible / total));
    if (needed())
      mouse = interact(horizontal ? "across" : "scrollbar", track);
  }

  std::optional<double> draggedFrom(double position) const {
    // One thumb is dragged at a time.
    static float grip = 0;
    if (!mouse.held)
      return std::nullopt;
    float along = horizontal ? mousePosition().x - track.left : mousePosition().y - track.top;
    if (mouse.pressed) {
      grip = along - thumbStart(position);
      if (grip >= 0 && grip <= thumbLength)
        return std::nullopt;
      grip = thumbLength / 2;
    }
    return std::clamp((along - grip) / (length - thumbLength), 0.0f, 1.0f) * range;
  }

  void paint(double position) const {
    if (!needed())
      return;
    Rect rest = track;
    auto cut = horizontal ? &Rect::cutLeft : &Rect::cutTop;
    (rest.*cut)(thumbStart(position));
    Rect thumb = (rest.*cut)(thumbLength).inset(em(0.15f), em(0.15f));
    fill(thumb, Role::Scrollbar, em(0.2f));
    if (mouse.hovered || mouse.held)
      fill(thumb, Role::Scrollbar, em(0.2f));
  }

private:
  bool needed() const { return range > 0 && thumbLength < length; }
  float thumbStart(double position) const {
    return std::round((length - thumbLength) * std::min(1.0, position / range));
  }

  Rect track;
  double range;
  bool horizontal;
  float length, thumbLength;
  Interaction mouse;
};

} // namespace

float scrollbarWidth() { return em(0.7f); }

std::optional<double> scrollbar(Rect track, double position, double visible, double total) {
  Scrollbar bar(track, visible, total);
  std::optional<double> dragged = bar.draggedFrom(position);
  bar.paint(dragged.value_or(position));
  return dragged;
}

void RowScroll::draw(Rect area, size_t count, Height height, DrawRow drawRow) {
  Clip clip(area);
  float viewHeight = area.height();
  top = advance(top, std::exchange(pendingPixels, 0) + wheelPixels(area), count, height);
  if (std::optional<size_t> row = std::exchange(revealed, std::nullopt); row && *row < count) {
    top = std::max(top, advance(std::min(*row + 3, count), -viewHeight, count, height));
    top = std::min(top, advance(*row, -em(3), count, height));
  }
  double lastTop = advance(count, -viewHeight, count, height);
  double rows = std::max<size_t>(count, 1);
  Scrollbar bar(Rect(area).cutRight(scrollbarWidth()), rows - lastTop, rows);
  top = std::min(bar.draggedFrom(top).value_or(top), lastTop);

  takeFocusArrival();
  end = firstRow();
  float y = end < count ? area.top - std::round((top - end) * height(end)) : area.bottom;
  for (; end < count && y < area.bottom; ++end) {
    Rect box{area.left, y, area.right, y + height(end)};
    drawRow(end, box);
    if (takeFocusArrival())
      reveal(end);
    y = box.bottom;
  }
  bar.paint(top);
}

void RowScroll::draw(Rect area, llvm::ArrayRef<Section> sections) {
  auto locate = [&](size_t row) {
    const Section *section = sections.begin();
    for (; row >= section->count; ++section)
      row -= section->count;
    return std::pair(section, row);
  };
  size_t count = 0;
  for (const Section &section : sections)
    count += section.count;
  draw(
      area, count, [&](size_t row) { return locate(row).first->height; },
      [&](size_t row, Rect box) {
        auto [section, index] = locate(row);
        section->draw(index, box);
      });
}

void PageScroll::draw(Rect area, float padding, llvm::function_ref<void(Rect &)> content) {
  constexpr float kEndless = 1e7;
  Clip clip(area);
  Scrollbar bar(Rect(area).cutRight(scrollbarWidth()), area.height(),
                std::max(contentHeight, 1.0f));
  offset = bar.draggedFrom(offset).value_or(offset + wheelPixels(area));
  offset = std::round(std::max(0.0f, std::min(offset, contentHeight - area.height())));
  float start = area.top - offset;
  Rect column{area.left + padding, start + padding / 2, area.right - padding, kEndless};
  takeFocusArrival();
  content(column);
  if (std::optional<Rect> box = takeFocusArrival())
    scrollBy(std::max(0.0f, box->bottom + padding - area.bottom) -
             std::max(0.0f, area.top + padding - box->top));
  float measured = column.top - start + padding / 2;
  if (std::exchange(contentHeight, measured) != measured)
    keepAnimating();
  bar.paint(offset);
}

} // namespace passlens::ui
