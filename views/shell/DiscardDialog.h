// Asks before unsaved work is dropped.
#pragma once

#include "views/shell/Dialog.h"

namespace passlens::views {

class DiscardDialog : public Dialog {
public:
  /// `verb` is what the user set out to do, such as "Quit". Without `onSave` there is no such
  /// button.
  DiscardDialog(std::string verb, llvm::ArrayRef<std::string> losses,
                std::function<void()> onDiscard, std::function<void()> onSave);
  bool draw(const DialogContext &context) override;

private:
  std::string verb, detail;
  std::function<void()> onDiscard, onSave;
  ui::PageScroll scroll;
};

} // namespace passlens::views
