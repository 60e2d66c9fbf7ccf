#include "views/shell/Bars.h"

#include "views/ui/Overlays.h"
#include "views/ui/Scroll.h"

namespace passlens::views {

using namespace ui;

namespace {

/// Returns whether it was chosen.
bool drawMenuItem(Rect row, const CommandInfo &entry, const Actions &actions) {
  bool enabled = actions.enabled(entry.command), on = actions.preferences.isOn(entry.command);
  bool chosen =
      enabled && listRow({"item", static_cast<size_t>(entry.command)}, row, false).clicked;
  row = row.inset(em(0.4f), 0);
  icon(row.cutLeft(em(1.1f)), on ? Icon::Check : entry.icon,
       on        ? Role::Accent
       : enabled ? Role::Weak
                 : Role::Faint);
  row.cutLeft(em(0.5f));
  textIn(row, entry.key, {Role::Faint, Font::Small, Align::Right});
  text(row, entry.label, {enabled ? Role::Text : Role::Faint});
  if (chosen)
    actions.request(entry.command);
  return chosen;
}

void drawMenu(Rect &bar, llvm::ArrayRef<CommandInfo> entries, const Actions &actions) {
  Id id{"menu", static_cast<size_t>(entries.front().command)};
  Button button{.label = entries.front().menu, .look = Button::Look::Flat};
  Rect box = bar.cutLeft(button.width());
  // While one menu is open, the mouse opens the others by passing over them.
  static std::optional<size_t> openMenu;
  if (!anyPopupOpen())
    openMenu.reset();
  button.on = openMenu == id.index;
  bool open = button.draw(id, box) ||
              (openMenu && !button.on && box.contains(mousePosition()) && mouseMoved());
  if (open)
    openMenu = id.index;

  auto heightOf = [&](size_t index) {
    return rowHeight() + (index > 0 && entries[index].startsGroup ? em(0.5f) : 0);
  };
  float padding = em(0.3f), height = 2 * padding, width = em(14);
  for (auto [index, entry] : llvm::enumerate(button.on || open ? entries : entries.take_front(0))) {
    height += heightOf(index);
    width = std::max(width, textWidth(entry.label) + textWidth(entry.key, Font::Small) + em(5));
  }
  static RowScroll scroll;
  if (open)
    scroll.place(0);
  float room = screenArea().bottom - box.bottom - em(0.3f);
  float barWidth = height > room ? scrollbarWidth() : 0;
  height = std::min(height, room);
  popup(id, open, Rect::sized(box.left, box.bottom, width, height), [&](Rect area) {
    bool chosen = false;
    scroll.draw(area.inset(padding, padding), entries.size(), heightOf,
                [&](size_t index, Rect row) {
                  row.cutRight(barWidth);
                  Rect item = row.cutBottom(rowHeight());
                  if (row.height() > 1)
                    fill(row.centered(row.width(), hairline()), Role::StrongBorder);
                  chosen |= drawMenuItem(item, entries[index], actions);
                });
    return chosen;
  });
}

void drawRule(Rect &bar) {
  fill(bar.cutLeft(em(1)).centered(hairline(), em(1.2f)), Role::StrongBorder);
}

/// A narrow window gets fewer buttons, and no labels.
void drawSteppingButtons(Rect &bar, const Actions &actions) {
  bool hasLabels = bar.width() > em(35), hasAll = bar.width() > em(24);
  auto drawIcons = [&](std::initializer_list<Command> commands) {
    for (Command command : commands)
      if (hasAll || command == Command::StepBack || command == Command::RunToEnd)
        actions.iconButton(command, bar);
  };
  auto drawMain = [&](Command command, Button::Look look) {
    Button button = commandButton(command, look);
    if (!hasLabels)
      button.label = "";
    bar.cutLeft(em(0.25f));
    actions.button(command, button, bar);
  };
  drawRule(bar);
  drawIcons({Command::GoToInput, Command::PreviousChangedStep, Command::StepBack});
  drawMain(Command::StepForward, Button::Look::Framed);
  drawIcons({Command::NextChangedStep, Command::RunToEnd, Command::Cancel, Command::Restart});
  drawRule(bar);
  drawMain(Command::RunProgram, Button::Look::Primary);
}

} // namespace

void drawTopBar(Rect bar, bool hasSource, const Actions &actions) {
  Panel panel("toolbar", bar, Role::Bar);
  fill(bar.cutBottom(hairline()), Role::Border);
  bar = bar.inset(em(0.4f), 0);
  for (llvm::ArrayRef<CommandInfo> rest = commands(); !rest.front().menu.empty();) {
    auto entries =
        rest.take_while([&](const CommandInfo &entry) { return entry.menu == rest.front().menu; });
    drawMenu(bar, entries, actions);
    rest = rest.drop_front(entries.size());
  }
  if (hasSource)
    drawSteppingButtons(bar, actions);
  if (bar.width() < em(4))
    return;
  actions.iconButton(Command::ToggleTheme, bar, Align::Right);
  Button palette = commandButton(Command::Palette, Button::Look::Flat);
  palette.icon = Icon::Search;
  if (bar.width() < em(16))
    palette.label = "";
  else
    keyCap(bar, palette.key, Align::Right);
  actions.button(Command::Palette, palette, bar, Align::Right);
}

} // namespace passlens::views
