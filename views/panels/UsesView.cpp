#include "views/panels/UsesView.h"

#include "views/Format.h"
#include "views/States.h"

namespace passlens::views {

using namespace ui;

void UsesView::draw(Rect area, const Context &context) {
  Panel panel("uses", area);
  if (!context.selection.name)
    return EmptyState{Icon::Link, "Click a name in the IR, then press Shift+F12"}.draw(area,
                                                                                       context);
  const auto &[source, name] = *context.selection.name;
  Loaded<std::vector<uint32_t>> uses = context.model.uses(source, name);
  // The lines of an earlier answer may be those of another text.
  if (uses.working)
    uses.value = nullptr;
  if (!await(uses, "Looking for uses…", area, context))
    return;
  if (std::exchange(shown, uses.value) != shown)
    scroll.place(0);

  size_t step = context.model.stepShowing(source->step, context.selection.step);
  Rect title = area.cutLeft(em(11)).inset(em(0.8f), em(0.2f));
  text(title.cutTop(rowHeight()), name.spelling,
       {Role::Text, Font::Bold, Align::Left, Cut::Middle});
  text(title.cutTop(em(1.3f)), "used on " + formatCount(shown->size(), "line"), {Role::Weak});
  text(title.cutTop(em(1.3f)), "in step " + std::to_string(step), {Role::Weak});
  fill(area.cutLeft(hairline()), Role::Border);

  context.scrollByKeys(scroll, area.height());
  scroll.draw(area, shown->size() + 1, em(1.4f), [&](size_t index, Rect row) {
    uint32_t line = index == 0 ? name.line : (*shown)[index - 1];
    row = row.inset(em(0.3f), 0);
    bool current = step == context.selection.step && context.selection.line == line;
    if (listRow({"use", index}, row, current).clicked)
      context.request(GoToLine{step, line});
    text(row.cutLeft(em(3.5f)), std::to_string(line + 1), {Role::Faint, Font::Code, Align::Right});
    row.cutLeft(em(0.8f));
    if (index == 0)
      badge(row, "definition", Role::Accent);
    std::string code = source->shownLine(line);
    text(row, llvm::StringRef(code).ltrim(), {Role::Text, Font::Code});
  });
}

} // namespace passlens::views
