// Panels are laid out by cutting strips off a rectangle.
#pragma once

#include <algorithm>
#include <cmath>

namespace passlens::ui {

struct Point {
  float x = 0, y = 0;
};

struct Rect {
  float left = 0, top = 0, right = 0, bottom = 0;

  static Rect sized(float x, float y, float width, float height) {
    return {x, y, x + width, y + height};
  }

  float width() const { return right - left; }
  float height() const { return bottom - top; }
  Point center() const { return {(left + right) / 2, (top + bottom) / 2}; }
  bool contains(Point p) const { return p.x >= left && p.x < right && p.y >= top && p.y < bottom; }
  bool overlaps(const Rect &other) const {
    return left < other.right && other.left < right && top < other.bottom && other.top < bottom;
  }

  Rect inset(float x, float y) const { return {left + x, top + y, right - x, bottom - y}; }
  Rect centered(float w, float h) const {
    return sized(std::floor(center().x - w / 2), std::floor(center().y - h / 2), w, h);
  }

  /// Each of these removes a strip from one side and returns it.
  Rect cutLeft(float size) {
    float from = left;
    left = std::min(right, left + size);
    return {from, top, left, bottom};
  }
  Rect cutRight(float size) {
    float from = right;
    right = std::max(left, right - size);
    return {right, top, from, bottom};
  }
  Rect cutTop(float size) {
    float from = top;
    top = std::min(bottom, top + size);
    return {left, from, right, top};
  }
  Rect cutBottom(float size) {
    float from = bottom;
    bottom = std::max(top, bottom - size);
    return {left, bottom, right, from};
  }
};

} // namespace passlens::ui
