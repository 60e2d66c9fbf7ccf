#include "views/debug/CodeEditor.h"

#include "core/support/Text.h"
#include "views/ui/TextField.h"

#include "llvm/ADT/StringSwitch.h"

namespace passlens::views {

using namespace ui;
using llvm::StringRef;
using Motion = debug::TextBuffer::Motion;

namespace {

/// The rest of a longer line is kept, but not drawn.
constexpr size_t kShownBytes = 20000;

/// Where the character at `offset` starts.
Point pointOf(const CodeLine &code, const CodeLine::Grid &grid, size_t offset) {
  auto at = [&](uint32_t row, uint32_t column) {
    return Point{grid.origin.x + column * grid.columnWidth, grid.origin.y + row * grid.rowHeight};
  };
  auto offsetAt = [&](uint32_t row, uint32_t column) {
    return code.offsetAt(grid, {at(row, column).x, at(row, column).y + grid.rowHeight / 2});
  };
  uint32_t row = code.rowCount() - 1, column = code.columnCount();
  while (row && offsetAt(row, 0) > offset)
    --row;
  while (column && offsetAt(row, column) > offset)
    --column;
  return at(row, column);
}

} // namespace

bool CodeEditor::moveCaret(StringRef key) {
  bool jumps = key.consume_front("Ctrl+"), selects = key.consume_front("Shift+");
  auto page = static_cast<ptrdiff_t>(scroll.endRow() - scroll.firstRow());
  if (ptrdiff_t lines =
          (key == "Down") - (key == "Up") + page * ((key == "PageDown") - (key == "PageUp"))) {
    buffer.moveByLines(lines, selects);
    return true;
  }
  auto motion = llvm::StringSwitch<std::optional<Motion>>(key)
                    .Case("Left", jumps ? Motion::WordLeft : Motion::Left)
                    .Case("Right", jumps ? Motion::WordRight : Motion::Right)
                    .Case("Home", jumps ? Motion::TextStart : Motion::LineStart)
                    .Case("End", jumps ? Motion::TextEnd : Motion::LineEnd)
                    .Default(std::nullopt);
  if (motion)
    buffer.move(*motion, selects);
  return motion.has_value();
}

bool CodeEditor::edit(StringRef key) {
  if (key == "Ctrl+C" || key == "Ctrl+X") {
    if (!buffer.hasSelection())
      buffer.selectLines();
    copyToClipboard(buffer.selectedText());
    if (key == "Ctrl+X")
      buffer.insert("");
  } else if (key == "Ctrl+V") {
    buffer.insert(decodeText(clipboardText()));
  } else if (key == "Enter" || key == "Shift+Enter") {
    buffer.breakLine();
  } else if (key == "Tab") {
    buffer.insert("  ");
  } else if (key.ends_with("Backspace")) {
    buffer.erase(key.starts_with("Ctrl+") ? Motion::WordLeft : Motion::Left);
  } else if (key.ends_with("Delete")) {
    buffer.erase(key.starts_with("Ctrl+") ? Motion::WordRight : Motion::Right);
  } else if (key == "Ctrl+/") {
    buffer.toggleComment();
  } else if (key == "Ctrl+Z") {
    buffer.undo();
  } else if (key == "Ctrl+Shift+Z" || key == "Ctrl+Y") {
    buffer.redo();
  } else {
    return false;
  }
  return true;
}

void CodeEditor::takeInput(StringRef key) {
  std::string typed = typedText();
  if (!typed.empty())
    buffer.insert(typed);
  if (key == "Ctrl+A")
    buffer.selectAll();
  if (moveCaret(key) || edit(key) || !typed.empty())
    revealCaret();
}

void CodeEditor::showErrors(llvm::ArrayRef<Diagnostic> found) {
  errors.clear();
  linesWithErrors = buffer.lineCount();
  for (const Diagnostic &error : found) {
    if (!error.line || error.severity != Severity::Error)
      continue;
    if (errors.empty()) {
      buffer.moveTo({error.line - 1, std::max(error.location.column, 1U) - 1});
      revealCaret();
    }
    errors.try_emplace(error.line - 1, error.message);
  }
}

CodeLine CodeEditor::layOut(size_t line) const {
  // The space gives the caret and the selection a cell at the end.
  StringRef text = buffer.line(line);
  CodeLine code(text.take_front(kShownBytes).str() + (text.size() > kShownBytes ? "…" : " "));
  code.wrap(columns);
  return code;
}

void CodeEditor::drawLine(size_t line, Rect row, float textLeft, bool hasKeyboard) {
  CodeLine code = layOut(line);
  auto error = errors.find(line);
  bool hasCaret = buffer.caret().line == line;
  if (error != errors.end()) {
    fill(row, {Role::Error, 0.13f});
    Rect note = row.cutBottom(rowHeight());
    note.left = textLeft;
    icon(note.cutLeft(em(1)), Icon::Error, Role::Error);
    text(note.inset(em(0.4f), 0), error->second, {Role::Error});
  } else if (hasCaret) {
    fill(row, Role::CurrentLine);
  }
  text({row.left, row.top, textLeft - 2 * codeColumnWidth(), row.top + codeLineHeight()},
       std::to_string(line + 1), {hasCaret ? Role::Text : Role::Faint, Font::Code, Align::Right});

  CodeLine::Grid grid{{textLeft, row.top}};
  if (auto [from, to] = buffer.selection(); from.line <= line && line <= to.line)
    code.highlight(
        grid,
        {line == from.line ? from.offset : 0, line == to.line ? to.offset : code.text().size()},
        Role::TextSelection);
  code.draw(grid);
  if (hasCaret && hasKeyboard) {
    Point caret = pointOf(code, grid, buffer.caret().offset);
    fill(Rect::sized(caret.x - hairline(), caret.y, 2 * hairline(), grid.rowHeight), Role::Accent);
  }
  if (!underMouse || mousePosition().y >= row.top)
    underMouse = {line, code.offsetAt(grid, mousePosition())};
}

void CodeEditor::followMouse(const Interaction &mouse, Rect area) {
  if (mouse.hovered)
    showTextCursor();
  if (!underMouse || !mouse.held)
    return;
  if (mouse.pressed)
    draggingWord = false;
  if (!draggingWord)
    buffer.moveTo(*underMouse, !mouse.pressed || shiftHeld());
  if (mouse.doubleClicked) {
    buffer.selectWord();
    draggingWord = true;
  }
  float y = mousePosition().y;
  scroll.scrollBy(y - std::clamp(y, area.top, area.bottom));
  keepAnimating();
}

bool CodeEditor::draw(Rect area, bool hasKeyboard) {
  Panel panel("editor", area, Role::Editor);
  if (linesWithErrors != buffer.lineCount())
    errors.clear();
  size_t digits = std::max<size_t>(3, std::to_string(buffer.lineCount()).size());
  float textLeft = area.left + (digits + 3) * codeColumnWidth();
  columns = std::max(12.0f, (area.right - scrollbarWidth() - textLeft) / codeColumnWidth() - 1);
  if (std::exchange(centers, false))
    scroll.place(buffer.caret().line, area.height() / 3);
  underMouse.reset();
  scroll.draw(
      area, buffer.lineCount(),
      [&](size_t line) {
        bool fits = buffer.line(line).size() * 4 < columns;
        return (fits ? 1 : layOut(line).rowCount()) * codeLineHeight() +
               (errors.contains(line) ? rowHeight() : 0);
      },
      [&](size_t line, Rect row) { drawLine(line, row, textLeft, hasKeyboard); });
  Interaction mouse = interact("text", area);
  followMouse(mouse, area);
  return mouse.pressed;
}

} // namespace passlens::views
