// The whole of a panel that shows a text which is no step's IR.
#pragma once

#include "views/code/CodeColumn.h"

namespace passlens::views {

struct NumberedLines {
  /// What Copy takes from.
  llvm::StringRef text;
  size_t count;
  /// Only called for a line that comes into view.
  llvm::function_ref<CodeLine(size_t line)> colour;
  /// The lines to light up, sorted.
  llvm::ArrayRef<size_t> lit;

  void draw(ui::Rect area, CodeColumn &column, CodeScroll &scroll, const Context &context) const;
};

} // namespace passlens::views
