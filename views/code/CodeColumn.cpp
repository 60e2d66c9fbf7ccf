#include "views/code/CodeColumn.h"

#include <tuple>

namespace passlens::views {

using namespace ui;

namespace {
constexpr size_t kCachedLines = 1000;
constexpr size_t kLineEnd = TextPosition::kLineEnd;
} // namespace

void CodeScroll::prepare(Rect &area, const Context &context) {
  context.scrollByKeys(rows, area.height());
  if (context.preferences.wrapLines || contentWidth <= viewWidth) {
    across = 0;
    return;
  }
  across -= (wheelOver(area).x + context.got(Command::PanLeft) - context.got(Command::PanRight)) *
            8 * codeColumnWidth();
  across =
      scrollbar(area.cutBottom(scrollbarWidth()), across, viewWidth, contentWidth).value_or(across);
  across = std::round(std::clamp(across, 0.0f, contentWidth - viewWidth));
}

std::optional<ChangeStyle> styleOf(diff::Change change, diff::Side side) {
  switch (change) {
  case diff::Change::Added:
    return ChangeStyle{Role::Added, "+"};
  case diff::Change::Removed:
    return ChangeStyle{Role::Removed, "−"};
  case diff::Change::Modified:
    return ChangeStyle{side == diff::Side::Before ? Role::Removed : Role::Added, "~"};
  case diff::Change::Moved:
    return ChangeStyle{Role::Moved, side == diff::Side::Before ? "←" : "→"};
  case diff::Change::None:
    break;
  }
  return std::nullopt;
}

void CodeColumn::reset(uint32_t newLineCount) {
  lineCount = newLineCount;
  lines.clear();
  drawn.clear();
  hasCursor = false;
  scroll.contentWidth = scroll.across + scroll.viewWidth;
}

void CodeColumn::begin(Rect newArea, bool wrap) {
  area = newArea;
  size_t digits = std::max<size_t>(3, std::to_string(lineCount).size());
  textLeft = area.left + (digits + 4) * codeColumnWidth();
  scroll.viewWidth = area.right - textLeft - em(0.3f);
  columns = wrap ? std::max(12.0f, scroll.viewWidth / codeColumnWidth()) : 0;
  drawn.clear();
  underMouse.reset();
  pointed.reset();
  if (lines.size() > kCachedLines)
    lines.clear();
}

CodeLine &CodeColumn::line(uint32_t index, llvm::function_ref<CodeLine()> read) {
  auto found = lines.find(index);
  if (found == lines.end())
    found = lines.try_emplace(index, read()).first;
  found->second.wrap(columns);
  return found->second;
}

void CodeColumn::draw(Rect row, uint32_t index, const CodeLine &code,
                      std::optional<ChangeStyle> change, bool tint) {
  row.left = area.left;
  row.right = area.right;
  drawn.emplace_back(index, row);
  bool current = cursorLine() == index;
  if (change && tint)
    fill(row, {change->role, 0.11f});
  if (change)
    fill(tint ? gutter(row) : Rect(row).cutLeft(em(0.18f)), {change->role, tint ? 0.08f : 0.9f});
  if (current)
    fill(row, Role::CurrentLine);

  Rect margin = gutter(row).cutTop(codeLineHeight());
  Rect sign = margin.cutRight(2 * codeColumnWidth());
  text(margin, std::to_string(index + 1),
       {current ? Paint(Role::Text) : Paint(Role::Faint, 0.85f), Font::Code, Align::Right});
  if (change)
    text(sign, change->sign, {change->role, Font::Code, Align::Center});

  Clip clip(textArea(row));
  CodeLine::Grid grid{{textLeft - scroll.across, row.top}};
  if (change && tint)
    code.highlightChanges(grid, {change->role, 0.26f});
  if (auto [from, to] = orderedSelection(); hasCursor && from.line <= index && index <= to.line)
    code.highlight(grid,
                   {index == from.line ? from.offset : 0, index == to.line ? to.offset : kLineEnd},
                   Role::TextSelection);
  code.draw(grid);

  scroll.contentWidth = std::max(scroll.contentWidth, code.columnCount() * codeColumnWidth());
  if (!underMouse || mousePosition().y >= row.top)
    underMouse = {index, code.offsetAt(grid, mousePosition()), code.text()};
  if (Point mouse = mousePosition(); textArea(row).contains(mouse)) {
    size_t offset = code.offsetAt(grid, {mouse.x - grid.columnWidth / 2, mouse.y});
    bool onText = offset < code.text().size() && code.text()[offset] != ' ';
    pointed = {index, onText ? code.tokenAt(offset).in(code.text()).str() : ""};
  }
}

void CodeColumn::highlight(Rect row, const CodeLine &code, ir::Span span, Paint paint) const {
  Clip clip(textArea(row));
  code.highlight({{textLeft - scroll.across, row.top}}, span, paint);
}

void CodeColumn::end(Id id) {
  Interaction mouse = interact(id, area);
  if (mouse.hovered && mousePosition().x >= textLeft)
    showTextCursor();
  if (!mouse.hovered)
    pointed.reset();
  clicked = mouse.clicked && anchor.line == cursor.line && anchor.offset == cursor.offset;
  if (!underMouse || !mouse.held)
    return;
  if (mouse.pressed) {
    draggingWord = mouse.doubleClicked;
    if (!hasCursor || !shiftHeld())
      anchor = *underMouse;
    hasCursor = true;
  }
  if (mouse.doubleClicked) {
    ir::Span token = lines.at(underMouse->line).tokenAt(underMouse->offset);
    anchor = cursor = *underMouse;
    anchor.offset = token.begin;
    cursor.offset = token.end;
  }
  if (!draggingWord)
    cursor = *underMouse;
  float y = mousePosition().y;
  if (float beyond = y - std::clamp(y, area.top, area.bottom); beyond != 0) {
    scroll.rows.scrollBy(beyond);
    keepAnimating();
  }
}

std::optional<uint32_t> CodeColumn::cursorLine() const {
  return hasCursor ? std::optional(cursor.line) : std::nullopt;
}

std::optional<CodeColumn::Word> CodeColumn::cursorWord() const {
  if (!hasCursor)
    return std::nullopt;
  return Word{cursor.line,
              CodeLine(cursor.shownLine).tokenAt(cursor.offset).in(cursor.shownLine).str()};
}

void CodeColumn::setCursor(std::optional<uint32_t> index) {
  hasCursor = index.has_value();
  anchor = cursor = {index.value_or(0)};
}

std::pair<const TextPosition &, const TextPosition &> CodeColumn::orderedSelection() const {
  return std::minmax(anchor, cursor, [](const TextPosition &a, const TextPosition &b) {
    return std::tie(a.line, a.offset) < std::tie(b.line, b.offset);
  });
}

void CodeColumn::moveCursor(bool down, bool selects) {
  if (drawn.empty())
    return;
  auto at = llvm::find_if(drawn, [&](const auto &line) { return line.first == cursorLine(); });
  if (at == drawn.end())
    at = down ? drawn.begin() : drawn.end() - 1;
  else if (down ? at + 1 != drawn.end() : at != drawn.begin())
    at += down ? 1 : -1;
  else
    scroll.rows.scrollBy(down ? codeLineHeight() : -codeLineHeight());
  // The margin keeps the next line among those drawn.
  float margin = codeLineHeight();
  scroll.rows.scrollBy(down ? std::max(0.0f, at->second.bottom + margin - area.bottom)
                            : std::min(0.0f, at->second.top - margin - area.top));
  cursor = {at->first};
  if (!std::exchange(hasCursor, true) || !selects)
    anchor = cursor;
}

void CodeColumn::selectName(bool next) {
  auto found = hasCursor ? lines.find(cursor.line) : lines.end();
  if (found == lines.end())
    return;
  const std::string &shown = found->second.text();
  std::vector<ir::Span> names;
  for (const ir::Token &token : ir::highlightLine(shown))
    if (token.span.size() > 1 && llvm::StringRef("%^@#!").contains(shown[token.span.begin]))
      names.push_back(token.span);
  if (names.empty())
    return;
  size_t passed = llvm::count_if(names, [&](ir::Span name) {
    return next ? name.end <= cursor.offset : name.end < cursor.offset;
  });
  ir::Span name = names[(next ? passed : passed + names.size() - 1) % names.size()];
  anchor = {cursor.line, name.begin, shown};
  cursor = {cursor.line, name.end, shown};
}

std::optional<TextRange> CodeColumn::handleCommands(const Context &context) {
  bool down = context.got(Command::CursorDown) || context.got(Command::SelectDown);
  bool selects = context.got(Command::SelectUp) || context.got(Command::SelectDown);
  if (down || selects || context.got(Command::CursorUp))
    moveCursor(down, selects);
  if (context.got(Command::NextName) || context.got(Command::PreviousName))
    selectName(context.got(Command::NextName));
  if (context.got(Command::SelectAll)) {
    hasCursor = lineCount > 0;
    anchor = {lineCount - 1, kLineEnd};
    cursor = {};
  }
  if (!hasCursor || !context.got(Command::Copy))
    return std::nullopt;
  auto [from, to] = orderedSelection();
  if (from.line == to.line && from.offset == to.offset)
    return TextRange{{from.line, 0}, {from.line, kLineEnd}};
  return TextRange{from, to};
}

} // namespace passlens::views
