// Shapes and text. Text is always drawn as it is: `%` and `##` mean nothing here.
#pragma once

#include "views/ui/Fonts.h"
#include "views/ui/Icon.h"
#include "views/ui/Rect.h"
#include "views/ui/Theme.h"

#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/StringRef.h"

namespace passlens::ui {

void fill(Rect box, Paint paint, float rounding = 0);
void outline(Rect box, Paint paint, float rounding = 0, float thickness = hairline());
void disc(Point center, float radius, Paint paint);
void ring(Point center, float radius, Paint paint);
void triangle(Point a, Point b, Point c, Paint paint);
/// A line through `points` whose corners are rounded by up to `radius`.
void path(llvm::ArrayRef<Point> points, Paint paint, float thickness, float radius);
void icon(Rect box, Icon which, Paint paint, Font size = Font::Icon);
/// Keeps the window animating while it is drawn.
void spinner(Point center, float radius);

enum class Align : uint8_t { Left, Center, Right };

/// Where text that does not fit loses its characters.
enum class Cut : uint8_t { End, Middle, Start };

struct TextStyle {
  Paint paint = Role::Text;
  Font font = Font::Body;
  Align align = Align::Left;
  Cut cut = Cut::End;
};

float textWidth(llvm::StringRef text, Font font = Font::Body);
/// One line, centred vertically in `box` and cut with an ellipsis if it does not fit.
void text(Rect box, llvm::StringRef line, TextStyle style = {});
/// As `text`, from the left or right end of `row`, and removes the room it took and `gap`.
void textIn(Rect &row, llvm::StringRef line, TextStyle style = {}, float gap = em(0.5f));

/// Wraps `body` to the width of `column` and removes the room it took from the top.
void paragraph(Rect &column, llvm::StringRef body, TextStyle style = {});
float paragraphHeight(llvm::StringRef body, float width, Font font = Font::Body);

} // namespace passlens::ui
