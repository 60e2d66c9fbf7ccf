#include "views/code/PlainTextView.h"

#include "views/code/NumberedLines.h"

#include "llvm/ADT/StringExtras.h"

namespace passlens::views {

using namespace ui;

void PlainTextView::draw(Rect area, const std::shared_ptr<const std::string> &text,
                         const Context &context) {
  constexpr size_t kShownBytes = 20000;
  if (std::exchange(shown, text) != text) {
    auto parts = llvm::split(llvm::StringRef(*text).rtrim('\n'), "\n");
    lines.assign(parts.begin(), parts.end());
    column.reset(lines.size());
    scroll.rows.place(0);
  }
  auto colour = [&](size_t line) {
    return CodeLine(lines[line].take_front(kShownBytes).str() +
                        (lines[line].size() > kShownBytes ? "…" : ""),
                    Role::Text);
  };
  area.cutTop(em(0.25f));
  NumberedLines{*text, lines.size(), colour}.draw(area, column, scroll, context);
}

} // namespace passlens::views
