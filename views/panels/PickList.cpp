#include "views/panels/PickList.h"

namespace passlens::views {

using namespace ui;

bool PickList::draw(const char *name, llvm::StringRef heading, size_t count,
                    llvm::function_ref<Row(size_t)> describe, Rect &area, const Context &context) {
  Rect pane = context.innerPane(name, area, Edge::Left, std::min(17.0f, area.width() / em(3)));
  Panel panel(name, pane, Role::Panel);
  text(headerBar(pane), heading, {Role::Weak, Font::SmallBold});
  size_t before = current;
  if (context.got(Command::LineDown) && current + 1 < count)
    pick(current + 1);
  if (context.got(Command::LineUp) && current > 0)
    pick(current - 1);
  pane.cutTop(em(0.25f));
  scroll.draw(pane, count, em(2.6f), [&](size_t index, Rect box) {
    Row row = describe(index);
    box = box.inset(em(0.4f), 0);
    Interaction mouse = listRow({"row", index}, box, index == current);
    if (mouse.hovered)
      tooltip(row.title + "\n" + row.detail);
    if (mouse.clicked)
      current = index;
    box = box.inset(em(0.4f), em(0.15f));
    text(box.cutTop(em(1.25f)), row.title, {row.role, Font::Body, Align::Left, Cut::Middle});
    text(box, row.detail, {Role::Weak, Font::Small});
  });
  return current != before;
}

} // namespace passlens::views
