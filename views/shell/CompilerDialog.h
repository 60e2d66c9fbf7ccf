// Asks for the command line of a compiler to record.
#pragma once

#include "views/shell/Dialog.h"

namespace passlens::views {

class CompilerDialog : public Dialog {
public:
  /// `line` is the last command, which is kept up to date.
  explicit CompilerDialog(std::string &line) : line(line) {}
  bool draw(const DialogContext &context) override;

private:
  std::string &line;
};

} // namespace passlens::views
