#include "views/ui/Draw.h"

#include "views/ui/Frame.h"

#include "llvm/ADT/STLFunctionalExtras.h"

#include <imgui.h>

#include <numbers>
#include <string>

namespace passlens::ui {
namespace {

/// More than fits on any screen; bounds the work that one label or paragraph can cause.
constexpr size_t kMaxLineBytes = 2048, kMaxParagraphBytes = 32768;
constexpr llvm::StringLiteral kEllipsis = "…";

ImDrawList &canvas() { return *ImGui::GetWindowDrawList(); }
ImVec2 toImGui(Point p) { return {p.x, p.y}; }

/// The longest start of `line` that is at most `width` wide.
llvm::StringRef fittingStart(llvm::StringRef line, float width, Font which) {
  SizedFont sized = font(which);
  const char *end = line.end();
  sized.face->CalcTextSizeA(sized.size, width + 0.5f, 0, line.begin(), line.end(), &end);
  return line.take_front(end - line.begin());
}

llvm::StringRef fittingEnd(llvm::StringRef line, float width, Font which) {
  // What must go is rounded down to whole characters, so allow for one more.
  float excess = textWidth(line, which) - width + font(which).size * 0.7f;
  return line.drop_front(fittingStart(line, excess, which).size());
}

float lineHeight(Font which) { return std::round(font(which).size * 1.22f); }

void forEachWrappedLine(llvm::StringRef body, float width, Font which,
                        llvm::function_ref<void(llvm::StringRef)> visit) {
  llvm::StringRef rest = body.take_front(kMaxParagraphBytes).rtrim();
  while (!rest.empty()) {
    llvm::StringRef line;
    std::tie(line, rest) = rest.split('\n');
    do {
      llvm::StringRef part = fittingStart(line, width, which);
      if (size_t space = part.rfind(' ');
          part.size() < line.size() && space > 0 && space != llvm::StringRef::npos)
        part = part.take_front(space);
      if (part.empty())
        part = line;
      visit(part);
      line = line.drop_front(part.size()).ltrim(' ');
    } while (!line.empty());
  }
  if (body.size() > kMaxParagraphBytes)
    visit(kEllipsis);
}

} // namespace

void fill(Rect box, Paint paint, float rounding) {
  canvas().AddRectFilled({box.left, box.top}, {box.right, box.bottom}, paint.packed(), rounding);
}

void outline(Rect box, Paint paint, float rounding, float thickness) {
  canvas().AddRect({box.left, box.top}, {box.right, box.bottom}, paint.packed(), rounding, 0,
                   thickness);
}

void disc(Point center, float radius, Paint paint) {
  canvas().AddCircleFilled(toImGui(center), radius, paint.packed(), 20);
}

void ring(Point center, float radius, Paint paint) {
  canvas().AddCircle(toImGui(center), radius, paint.packed(), 20, hairline() * 1.25f);
}

void triangle(Point a, Point b, Point c, Paint paint) {
  canvas().AddTriangleFilled(toImGui(a), toImGui(b), toImGui(c), paint.packed());
}

void path(llvm::ArrayRef<Point> points, Paint paint, float thickness, float radius) {
  auto towards = [&](Point from, Point to) {
    float length = std::hypot(to.x - from.x, to.y - from.y);
    float share = length > 0 ? std::min(radius, length / 2) / length : 0;
    return ImVec2(from.x + (to.x - from.x) * share, from.y + (to.y - from.y) * share);
  };
  for (size_t i = 0; i < points.size(); ++i) {
    if (i == 0 || i + 1 == points.size() || radius < 1) {
      canvas().PathLineToMergeDuplicate(toImGui(points[i]));
      continue;
    }
    canvas().PathLineToMergeDuplicate(towards(points[i], points[i - 1]));
    canvas().PathBezierQuadraticCurveTo(toImGui(points[i]), towards(points[i], points[i + 1]), 5);
  }
  canvas().PathStroke(paint.packed(), 0, thickness);
}

void icon(Rect box, Icon which, Paint paint, Font size) {
  if (which == Icon::None)
    return;
  auto code = static_cast<unsigned>(which);
  const char glyph[] = {static_cast<char>(0xE0 | code >> 12),
                        static_cast<char>(0x80 | (code >> 6 & 0x3F)),
                        static_cast<char>(0x80 | (code & 0x3F)), 0};
  SizedFont sized = font(size);
  Rect place = box.centered(textWidth(glyph, size), sized.size);
  canvas().AddText(sized.face, sized.size, {place.left, place.top}, paint.packed(), glyph);
}

void spinner(Point center, float radius) {
  keepAnimating();
  constexpr double kTurn = 2 * std::numbers::pi;
  auto start = static_cast<float>(std::fmod(ImGui::GetTime() * 5, kTurn));
  canvas().PathArcTo(toImGui(center), radius, start, start + kTurn * 0.72, 24);
  canvas().PathStroke(Paint(Role::Accent).packed(), 0, std::max(1.5f * hairline(), radius / 6));
}

float textWidth(llvm::StringRef text, Font which) {
  if (text.empty())
    return 0;
  SizedFont sized = font(which);
  text = text.take_front(kMaxLineBytes);
  return std::ceil(sized.face->CalcTextSizeA(sized.size, FLT_MAX, 0, text.begin(), text.end()).x);
}

void text(Rect box, llvm::StringRef line, TextStyle style) {
  if (line.empty() || !box.overlaps(visibleArea()))
    return;
  line = line.take_front(kMaxLineBytes);
  std::string shown = line.str();
  std::ranges::replace_if(shown, [](unsigned char c) { return c < ' '; }, ' ');
  requireGlyphs(shown);
  float width = textWidth(shown, style.font);
  if (width > box.width() + 1) {
    float room = box.width() - textWidth(kEllipsis, style.font);
    if (room <= 0)
      return;
    float share = style.cut == Cut::End ? 1 : style.cut == Cut::Middle ? 0.72f : 0;
    llvm::StringRef start = fittingStart(shown, room * share, style.font).rtrim(), end;
    if (style.cut != Cut::End)
      end = fittingEnd(shown, room - textWidth(start, style.font), style.font);
    shown = (start + kEllipsis + end).str();
    width = textWidth(shown, style.font);
  }
  SizedFont sized = font(style.font);
  Rect place = box.centered(width, sized.size);
  if (style.align != Align::Center)
    place = Rect::sized(style.align == Align::Left ? box.left : box.right - width, place.top, width,
                        sized.size);
  canvas().AddText(sized.face, sized.size, {place.left, place.top}, style.paint.packed(),
                   shown.c_str());
  reportText(line, place);
}

void textIn(Rect &row, llvm::StringRef line, TextStyle style, float gap) {
  if (line.empty())
    return;
  auto cut = style.align == Align::Right ? &Rect::cutRight : &Rect::cutLeft;
  text((row.*cut)(textWidth(line, style.font)), line, style);
  (row.*cut)(gap);
}

void paragraph(Rect &column, llvm::StringRef body, TextStyle style) {
  forEachWrappedLine(body, column.width(), style.font, [&](llvm::StringRef line) {
    text(column.cutTop(lineHeight(style.font)), line, style);
  });
}

float paragraphHeight(llvm::StringRef body, float width, Font which) {
  float height = 0;
  forEachWrappedLine(body, width, which, [&](llvm::StringRef) { height += lineHeight(which); });
  return height;
}

} // namespace passlens::ui
