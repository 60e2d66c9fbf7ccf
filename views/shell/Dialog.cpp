#include "views/shell/Dialog.h"

#include "views/ui/Overlays.h"

namespace passlens::views {

using namespace ui;

void drawMessageCard(Icon mark, Role role, llvm::StringRef title, llvm::StringRef detail,
                     PageScroll &scroll, llvm::function_ref<void(Rect)> drawButtons) {
  float width = em(38), padding = em(1.2f);
  modal(width, em(7.6f) + paragraphHeight(detail, width - 2 * padding), [&](Rect card) {
    Rect heading = card.cutTop(em(3)).inset(padding, 0),
         buttons = card.cutBottom(em(3.2f)).inset(padding, 0);
    heading.cutTop(em(0.6f));
    icon(heading.cutLeft(em(1)), mark, role);
    heading.cutLeft(em(0.5f));
    text(heading, title, {Role::Text, Font::Heading, Align::Left, Cut::Middle});
    scroll.draw(card, padding, [&](Rect &column) { paragraph(column, detail); });
    drawButtons(buttons);
  });
}

bool ErrorDialog::draw(const DialogContext &context) {
  bool open = context.key != "Enter";
  drawMessageCard(Icon::Error, Role::Error, title, detail, scroll, [&](Rect buttons) {
    open &=
        !Button{.label = "OK", .look = Button::Look::Primary}.drawIn("ok", buttons, Align::Right);
    if (Button{.label = "Copy", .icon = Icon::Copy}.drawIn("copy", buttons, Align::Right))
      context.request(CopyText{detail});
  });
  return open;
}

bool moveHighlight(llvm::StringRef key, std::optional<size_t> &row, size_t count,
                   RowScroll &scroll) {
  constexpr int kPageRows = 10;
  int delta =
      (key == "Down") - (key == "Up") + kPageRows * ((key == "PageDown") - (key == "PageUp"));
  if (delta == 0 || count == 0)
    return false;
  row = row ? std::clamp<int64_t>(static_cast<int64_t>(*row) + delta, 0, count - 1) : 0;
  scroll.reveal(*row);
  return true;
}

} // namespace passlens::views
