#include "views/code/PlainTextView.h"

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
  if (std::optional<TextRange> range = column.handleCommands(context))
    context.request(CopyText{range->in(*text).str()});

  area.cutTop(em(0.25f));
  scroll.prepare(area, context);
  column.begin({area.left, area.top, area.right - scrollbarWidth(), area.bottom},
               context.preferences.wrapLines);
  auto code = [&](size_t line) -> CodeLine & {
    return column.line(line, [&] {
      return CodeLine(lines[line].take_front(kShownBytes).str() +
                          (lines[line].size() > kShownBytes ? "…" : ""),
                      Role::Text);
    });
  };
  scroll.rows.draw(
      area, lines.size(), [&](size_t line) { return code(line).rowCount() * codeLineHeight(); },
      [&](size_t line, Rect row) {
        column.draw(row, line, code(line), std::nullopt, /*tint=*/false);
      });
  column.end("text");
}

} // namespace passlens::views
