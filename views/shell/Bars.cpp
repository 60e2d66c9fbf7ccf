#include "views/shell/Bars.h"

#include "views/Format.h"
#include "views/States.h"
#include "views/ui/Overlays.h"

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

  float padding = em(0.3f), height = 2 * padding;
  for (const CommandInfo &entry : entries)
    height += rowHeight() + (entry.startsGroup ? em(0.5f) : 0);
  popup(id, open, Rect::sized(box.left, box.bottom, em(18), height), [&](Rect area) {
    area = area.inset(padding, padding);
    bool chosen = false;
    for (const CommandInfo &entry : entries) {
      if (entry.startsGroup)
        fill(area.cutTop(em(0.5f)).centered(area.width(), hairline()), Role::StrongBorder);
      chosen |= drawMenuItem(area.cutTop(rowHeight()), entry, actions);
    }
    return chosen;
  });
}

void drawRule(Rect &bar) {
  fill(bar.cutLeft(em(1)).centered(hairline(), em(1.2f)), Role::StrongBorder);
}

void drawSteppingButtons(Rect &bar, const Actions &actions) {
  drawRule(bar);
  for (Command command : {Command::GoToInput, Command::PreviousChangedStep, Command::StepBack})
    actions.iconButton(command, bar);
  bar.cutLeft(em(0.3f));
  actions.button(Command::StepForward, commandButton(Command::StepForward), bar);
  for (Command command :
       {Command::NextChangedStep, Command::RunToEnd, Command::Cancel, Command::Restart})
    actions.iconButton(command, bar);
  drawRule(bar);
  bar.cutLeft(em(0.2f));
  actions.button(Command::RunProgram, commandButton(Command::RunProgram, Button::Look::Primary),
                 bar);
}

void drawActivity(Rect &bar, llvm::StringRef activity, std::optional<float> progress,
                  const Actions &actions) {
  spinner(bar.cutLeft(em(1)).center(), em(0.35f));
  bar.cutLeft(em(0.5f));
  // These come first so that they stay put while the text changes.
  if (progress)
    progressBar(bar.cutLeft(em(7)), *progress);
  Button cancel = commandButton(Command::Cancel, Button::Look::Flat);
  actions.button(Command::Cancel, cancel, bar);
  textIn(bar, activity, {Role::Text, Font::Small});
}

void drawState(Rect &bar, const Context &context) {
  const Model &model = context.model;
  size_t done = model.steps().size() - 1, total = model.stepCount() - 1;
  std::string dumps = formatCount(model.session.trace->info->dumps, "dump");
  if (std::optional<double> share = model.session.reading)
    return drawActivity(bar, "Reading: " + dumps + " so far",
                        *share < 0 ? std::nullopt : std::optional<float>(*share), context);
  if (model.session.state == SessionState::Running && done < total)
    return drawActivity(
        bar,
        llvm::formatv("Running {0} ({1} of {2})", model.pass(done + 1).label(), done + 1, total)
            .str(),
        static_cast<float>(done) / total, context);
  if (model.isFindingHistory)
    return drawActivity(bar, "Finding the steps that change @" + formatSymbol(model.historySymbol),
                        std::nullopt, context);
  if (model.run.busy())
    return drawActivity(bar, model.run.activity(), std::nullopt, context);

  const Step *failure = model.session.trace->failure();
  bool bad = failure || model.session.state == SessionState::Broken;
  icon(bar.cutLeft(em(1)),
       bad            ? Icon::Error
       : done < total ? Icon::Pause
                      : Icon::Success,
       bad            ? Role::Error
       : done < total ? Role::Faint
                      : Role::Good);
  bar.cutLeft(em(0.4f));
  textIn(bar,
         failure         ? describeFailure(*failure)
         : model.isLog() ? formatCount(done, "step") + " from " + dumps
                         : llvm::formatv("{0}: {1} of {2} passes run",
                                         model.hasStepsLeft() ? "Paused"
                                         : done < total       ? "Stopped"
                                                              : "Finished",
                                         done, total)
                               .str(),
         {Role::Weak, Font::Small}, em(1.5f));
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

void drawStatusBar(Rect bar, llvm::StringRef notice, const Context &context) {
  Panel panel("status", bar, Role::Bar);
  fill(bar.cutTop(hairline()), Role::Border);
  bar = bar.inset(em(0.7f), 0);
  drawState(bar, context);
  textIn(bar, notice, {Role::Accent, Font::Small, Align::Left, Cut::Middle}, em(1.5f));
  text(bar, context.model.path, {Role::Faint, Font::Small, Align::Right, Cut::Start});
}

} // namespace passlens::views
