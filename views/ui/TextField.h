// One line of editable text.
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

/// Whether a text field has the keyboard.
bool isTyping();
void stopTyping();
/// Whether a field is about to get the keyboard, so that what is typed now would be lost.
bool isAboutToType();

} // namespace passlens::ui
