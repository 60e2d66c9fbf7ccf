// Text that is not IR, such as what a pass or a program printed. It can be selected and copied.
#pragma once

#include "views/code/CodeColumn.h"

namespace passlens::views {

class PlainTextView {
public:
  /// The same pointer must mean the same text.
  void draw(ui::Rect area, const std::shared_ptr<const std::string> &text, const Context &context);

private:
  std::shared_ptr<const std::string> shown;
  std::vector<llvm::StringRef> lines;
  CodeScroll scroll;
  CodeColumn column{scroll};
};

} // namespace passlens::views
