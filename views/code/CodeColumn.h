// A column of numbered lines in which text can be selected: the IR, or one side of a diff.
#pragma once

#include "views/Context.h"
#include "views/code/CodeLine.h"
#include "views/ui/Scroll.h"

#include <unordered_map>

namespace passlens::views {

/// The scroll position that the columns of one view share.
struct CodeScroll {
  ui::RowScroll rows;
  /// In pixels. Lines only reach past the edge while they are not wrapped.
  float across = 0, contentWidth = 0, viewWidth = 0;

  /// Acts on the scrolling keys, and cuts a horizontal scrollbar off `area` if one is needed.
  void prepare(ui::Rect &area, const Context &context);
};

/// How a change is shown: its colour, and a sign for those who cannot tell colours apart.
struct ChangeStyle {
  ui::Role role;
  llvm::StringRef sign;
};
std::optional<ChangeStyle> styleOf(diff::Change change, diff::Side side);

class CodeColumn {
public:
  explicit CodeColumn(CodeScroll &scroll) : scroll(scroll) {}

  /// Starts on another text, with nothing selected.
  void reset(uint32_t lineCount);

  /// A frame is one `begin`, a `draw` for each visible line, and one `end`.
  void begin(ui::Rect area, bool wrap);
  /// The line, wrapped. `read` is only called if it has not been seen lately.
  CodeLine &line(uint32_t index, llvm::function_ref<CodeLine()> read);
  /// `row` gives the height; `tint` also colours the line's background and changed tokens.
  void draw(ui::Rect row, uint32_t index, const CodeLine &code, std::optional<ChangeStyle> change,
            bool tint);
  /// Tints a part of a line that has been drawn in `row`.
  void highlight(ui::Rect row, const CodeLine &code, ir::Span span, ui::Paint paint) const;
  void end(ui::Id id);

  ui::Rect gutter(ui::Rect row) const { return {area.left, row.top, textLeft, row.bottom}; }
  ui::Rect textArea(ui::Rect row) const { return {textLeft, row.top, area.right, row.bottom}; }

  std::optional<uint32_t> cursorLine() const;
  void setCursor(std::optional<uint32_t> index);
  /// A token, or nothing, on a line.
  struct Word {
    uint32_t line;
    std::string text;
    bool operator==(const Word &) const = default;
  };
  std::optional<Word> cursorWord() const;
  /// These two tell of the frame that has just ended. A drag is no click.
  const std::optional<Word> &pointedWord() const { return pointed; }
  bool wasClicked() const { return clicked; }
  /// Moves the cursor, and acts on Select All. On Copy, returns the selection, or else the cursor's
  /// line.
  std::optional<TextRange> handleCommands(const Context &context);

private:
  std::pair<const TextPosition &, const TextPosition &> orderedSelection() const;
  /// Goes by the lines that were last drawn, since a diff folds some away.
  void moveCursor(bool down, bool selects);
  void selectName(bool next);

  CodeScroll &scroll;
  std::unordered_map<uint32_t, CodeLine> lines;
  /// The lines of the last frame, from the top.
  std::vector<std::pair<uint32_t, ui::Rect>> drawn;
  uint32_t lineCount = 0, columns = 0;
  ui::Rect area;
  float textLeft = 0;
  bool hasCursor = false, draggingWord = false;
  TextPosition anchor, cursor;
  /// The last line drawn that starts above the mouse, or else the first.
  std::optional<TextPosition> underMouse;
  std::optional<Word> pointed;
  bool clicked = false;
};

} // namespace passlens::views
