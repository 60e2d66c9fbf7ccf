#include "views/States.h"

namespace passlens::views {

using namespace ui;

void EmptyState::draw(Rect area, const Actions &actions) const {
  bool offersAction = action && actions.enabled(*action);
  // A message of several lines quotes code, and points at its columns.
  bool isListing = llvm::StringRef(detail).rtrim().contains('\n');
  Font detailFont = isListing ? Font::Code : Font::Body;
  float width =
      isListing ? std::min(area.width() * 0.94f, em(56)) : std::min(area.width() * 0.8f, em(36));
  float height = em(1.9f) + paragraphHeight(detail, width, detailFont) + (offersAction ? em(3) : 0);
  bool roomy = area.height() > height + em(6);
  Rect column = area.centered(width, std::min(area.height(), height + (roomy ? em(4.5f) : 0)));
  column.bottom = area.bottom;
  if (roomy) {
    Rect symbol = column.cutTop(em(3.4f));
    if (icon == Icon::None)
      spinner(symbol.center(), em(0.95f));
    else
      ui::icon(symbol, icon, {role, 0.8f}, Font::LargeIcon);
  }
  text(column.cutTop(em(1.9f)), title,
       {roomy ? Role::Text : Role::Weak, roomy ? Font::Heading : Font::Body, Align::Center});
  paragraph(column, detail, {Role::Weak, detailFont, isListing ? Align::Left : Align::Center});
  if (!offersAction)
    return;
  column.cutTop(em(1));
  Button button = commandButton(*action);
  Rect row = column.cutTop(controlHeight());
  row.cutLeft(std::floor((row.width() - button.width() - textWidth(button.key) - em(1)) / 2));
  actions.button(*action, button, row);
  if (!button.key.empty())
    keyCap(row, button.key);
}

EmptyState failedState(std::string title, std::string detail, std::optional<Command> action) {
  return {Icon::Warning, std::move(title), std::move(detail), action, Role::Error};
}

Role roleOf(Severity severity) {
  return severity == Severity::Error     ? Role::Error
         : severity == Severity::Warning ? Role::Warning
         : severity == Severity::Remark  ? Role::Accent
                                         : Role::Weak;
}

Icon iconOf(Severity severity) {
  return severity == Severity::Error     ? Icon::Error
         : severity == Severity::Warning ? Icon::Warning
                                         : Icon::Info;
}

const Diagnostic *firstError(const Step &step) {
  auto found = std::ranges::find(step.diagnostics, Severity::Error, &Diagnostic::severity);
  return found == step.diagnostics.end() ? nullptr : &*found;
}

std::string describeFailure(const Step &step) {
  if (step.index == 0)
    return "The input could not be loaded";
  return step.pass.label() + " " + toString(step.status).str() +
         (step.failedOn.empty() ? "" : " in @" + step.failedOn);
}

void drawBanner(Rect &area, llvm::StringRef title, llvm::StringRef detail, const char *name,
                Icon mark, Role role, llvm::function_ref<void(Rect &)> drawButtons) {
  Rect bar = area.cutTop(em(2.1f));
  Panel panel(name, bar, Paint(role, 0.16f));
  bar = bar.inset(em(0.7f), 0);
  if (drawButtons)
    drawButtons(bar);
  if (interact(name, bar).hovered)
    tooltip(detail);
  icon(bar.cutLeft(em(1)), mark, role);
  bar.cutLeft(em(0.5f));
  textIn(bar, title, {Role::Text, Font::Bold}, em(0.8f));
  text(bar, detail);
}

} // namespace passlens::views
