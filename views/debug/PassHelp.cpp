#include "views/debug/PassHelp.h"

#include "views/teach/ProseView.h"
#include "views/ui/Widgets.h"

namespace passlens::views {

using namespace ui;

namespace {

bool drawOption(Rect &column, size_t index, const catalog::PassOption &option) {
  float padding = em(0.4f);
  Rect box = column.cutTop(rowHeight() + padding +
                           paragraphHeight(option.help, column.width(), Font::Small));
  Interaction mouse = listRow({"option", index}, box.inset(-padding, 0), /*selected=*/false);
  if (mouse.hovered)
    tooltip("Click to set it");
  Rect head = box.cutTop(rowHeight());
  textIn(head, option.name, {Role::SyntaxAttribute, Font::Code});
  bool hasDefault = option.defaultValue && !option.defaultValue->empty();
  text(head, option.type + (hasDefault ? " = " + *option.defaultValue : ""),
       {Role::Faint, Font::Small});
  paragraph(box, option.help, {Role::Weak, Font::Small});
  return mouse.clicked;
}

} // namespace

const catalog::PassOption *PassHelp::draw(Rect area, const catalog::PassDoc &pass) {
  if (std::exchange(shown, &pass) != &pass) {
    description = catalog::readProse(pass.description);
    scroll.scrollToEdge(/*bottom=*/false);
  }
  const catalog::PassOption *clicked = nullptr;
  scroll.draw(area, em(1.1f), [&](Rect &column) {
    Rect title = column.cutTop(em(1.8f));
    badge(title, pass.isPipeline ? "pipeline" : toString(pass.origin), Role::Weak, Align::Right);
    if (!pass.anchor.empty())
      badge(title, pass.anchor, Role::Accent, Align::Right);
    text(title, pass.argument, {Role::Text, Font::Bold});
    paragraph(column, pass.summary);
    column.cutTop(em(0.5f));
    if (!pass.options.empty())
      caption(column, "Options");
    for (auto [index, option] : llvm::enumerate(pass.options))
      if (drawOption(column, index, option))
        clicked = &option;
    column.cutTop(em(0.5f));
    drawProse(column, description);
  });
  return clicked;
}

} // namespace passlens::views
