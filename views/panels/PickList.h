// A list beside a diff, of which one row is picked.
#pragma once

#include "views/Context.h"
#include "views/ui/Scroll.h"

namespace passlens::views {

class PickList {
public:
  struct Row {
    std::string title, detail;
    ui::Role role = ui::Role::Text;
  };

  /// Cuts its pane off `area`. Up and Down move in it. Returns whether the user picked a row.
  bool draw(const char *name, llvm::StringRef heading, size_t count,
            llvm::function_ref<Row(size_t)> describe, ui::Rect &area, const Context &context);

  size_t picked() const { return current; }
  void pick(size_t row) {
    current = row;
    scroll.reveal(row);
  }

private:
  size_t current = 0;
  ui::RowScroll scroll;
};

} // namespace passlens::views
