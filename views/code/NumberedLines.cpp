#include "views/code/NumberedLines.h"

namespace passlens::views {

using namespace ui;

void NumberedLines::draw(Rect area, CodeColumn &column, CodeScroll &scroll,
                         const Context &context) const {
  if (std::optional<TextRange> range = column.handleCommands(context))
    context.request(CopyText{range->in(text).str()});
  scroll.prepare(area, context);
  column.begin({area.left, area.top, area.right - scrollbarWidth(), area.bottom},
               context.preferences.wrapLines);
  auto code = [&](size_t line) -> CodeLine & {
    return column.line(line, [&] { return colour(line); });
  };
  scroll.rows.draw(
      area, count, [&](size_t line) { return code(line).rowCount() * codeLineHeight(); },
      [&](size_t line, Rect row) {
        if (llvm::binary_search(lit, line))
          fill(row, {Role::Accent, 0.14f});
        column.draw(row, line, code(line), std::nullopt, /*tint=*/false);
      });
  column.end("text");
}

} // namespace passlens::views
