// A text that is being edited, with its caret, its selection and its undo history.
#pragma once

#include "llvm/ADT/StringRef.h"

#include <compare>
#include <string>
#include <vector>

namespace passlens::debug {

/// An edit costs as much as the lines that it touches, however long the text is.
class TextBuffer {
public:
  /// Both count from 0. The offset is in bytes, and never inside a character.
  struct Place {
    size_t line = 0, offset = 0;
    auto operator<=>(const Place &) const = default;
  };
  enum class Motion { Left, Right, WordLeft, WordRight, LineStart, LineEnd, TextStart, TextEnd };

  explicit TextBuffer(llvm::StringRef text);

  size_t lineCount() const { return lines.size(); }
  const std::string &line(size_t index) const { return lines[index]; }
  std::string text() const;
  /// Whether there is an edit to undo.
  bool isEdited() const { return !done.empty(); }

  Place caret() const { return head; }
  /// The earlier end is first.
  std::pair<Place, Place> selection() const { return std::minmax(head, anchor); }
  bool hasSelection() const { return head != anchor; }
  std::string selectedText() const { return textBetween(selection().first, selection().second); }

  /// With `selects`, the other end of the selection stays where it is.
  void moveTo(Place place, bool selects = false);
  void move(Motion motion, bool selects = false);
  void moveByLines(ptrdiff_t count, bool selects = false);
  void selectAll();
  void selectWord();
  /// The whole lines that the selection touches.
  void selectLines();
  /// Selects the next match after the caret, or else the first. Returns whether there is one.
  bool findNext(llvm::StringRef wanted);

  /// In the place of the selection.
  void insert(llvm::StringRef text);
  /// Keeps the indentation.
  void breakLine();
  /// The selection, or else what the motion passes over.
  void erase(Motion motion);
  /// Turns the selected lines into comments, or back.
  void toggleComment();
  /// As one edit, of only the lines that differ.
  void replaceAll(llvm::StringRef text);
  void undo();
  void redo();

private:
  struct Edit {
    Place start;
    std::string removed, inserted;
  };

  Place after(Motion motion) const;
  std::string textBetween(Place from, Place to) const;
  /// Leaves the caret at the end of what it inserts.
  void splice(Place from, Place to, llvm::StringRef text);
  void revert(std::vector<Edit> &from, std::vector<Edit> &to);

  std::vector<std::string> lines;
  Place head, anchor;
  /// The offset that moving up and down aims at, through shorter lines.
  size_t wantedOffset = 0;
  std::vector<Edit> done, undone;
};

} // namespace passlens::debug
