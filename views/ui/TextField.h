// Editable text.
#pragma once

#include "views/ui/Widgets.h"

namespace passlens::ui {

struct TextField {
  llvm::StringRef hint;
  Font font = Font::Body;
  /// Takes the keyboard, with the caret at the end. Change the id to replace the text under it.
  bool keepsFocus = false;
  /// Returns whether `value` was edited.
  bool draw(Id id, Rect box, std::string &value) const;
};

/// Several lines, which scroll. It takes Enter, Up and Down; Tab and Esc leave it.
struct TextArea {
  llvm::StringRef hint;
  Font font = Font::Body;
  /// Takes the keyboard in this frame.
  bool takesFocus = false;
  /// Returns whether `value` was edited.
  bool draw(Id id, Rect box, std::string &value) const;
};
bool isTypingLines();

/// The characters typed since the last frame, for an editor that handles keys by itself.
std::string typedText();
std::string clipboardText();

/// Whether a text field has the keyboard.
bool isTyping();
void stopTyping();
/// Whether a field is about to get the keyboard, so that what is typed now would be lost.
bool isAboutToType();

} // namespace passlens::ui
