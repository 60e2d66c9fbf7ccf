// Draws a text that is being edited, and turns keys and the mouse into edits.
#pragma once

#include "core/debug/TextBuffer.h"
#include "core/worker/StepInfo.h"
#include "views/code/CodeLine.h"
#include "views/ui/Scroll.h"
#include "views/ui/Widgets.h"

namespace passlens::views {

class CodeEditor {
public:
  explicit CodeEditor(llvm::StringRef text) : buffer(text) {}

  debug::TextBuffer buffer;

  /// Takes a key of the command table's spelling, and what was typed in this frame.
  void takeInput(llvm::StringRef key);
  /// Returns whether it was clicked.
  bool draw(ui::Rect area, bool hasKeyboard);
  /// Puts the caret's line a third of the way down.
  void centerCaret() { centers = true; }
  void revealCaret() { scroll.reveal(buffer.caret().line); }

  /// Shown under their lines until lines are added or removed. The caret goes to the first.
  void showErrors(llvm::ArrayRef<Diagnostic> found);

private:
  bool moveCaret(llvm::StringRef key);
  bool edit(llvm::StringRef key);
  CodeLine layOut(size_t line) const;
  void drawLine(size_t line, ui::Rect row, float textLeft, bool hasKeyboard);
  void followMouse(const ui::Interaction &mouse, ui::Rect area);

  ui::RowScroll scroll;
  uint32_t columns = 0;
  bool centers = false, draggingWord = false;
  std::optional<debug::TextBuffer::Place> underMouse;
  std::map<size_t, std::string> errors;
  size_t linesWithErrors = 0;
};

} // namespace passlens::views
