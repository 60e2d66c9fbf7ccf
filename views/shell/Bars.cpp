#include "views/shell/Bars.h"

#include "views/Format.h"
#include "views/States.h"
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

void drawJobs(Rect &bar, llvm::ArrayRef<std::shared_ptr<Job>> jobs, const Actions &actions) {
  const Job &job = *jobs.back();
  Job::Progress progress = job.progress();
  std::string detail = job.isCancelled() ? "stopping" : progress.detail;
  drawActivity(bar,
               job.name + (detail.empty() ? "" : ": " + detail) +
                   (jobs.size() > 1 ? ", and " + formatCount(jobs.size() - 1, "other job") : ""),
               progress.share, actions);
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

void drawStatusBar(Rect bar, const Status &status, const Context &context) {
  Panel panel("status", bar, Role::Bar);
  fill(bar.cutTop(hairline()), Role::Border);
  bar = bar.inset(em(0.7f), 0);
  if (!status.activity.empty())
    drawActivity(bar, status.activity, std::nullopt, context);
  else if (!status.jobs.empty())
    drawJobs(bar, status.jobs, context);
  else
    drawState(bar, context);
  textIn(bar, status.notice, {Role::Accent, Font::Small, Align::Left, Cut::Middle}, em(1.5f));
  text(bar, context.model.path, {Role::Faint, Font::Small, Align::Right, Cut::Start});
}

void drawActivityBar(Rect bar, llvm::StringRef activity, const Actions &actions) {
  Panel panel("status", bar, Role::Bar);
  fill(bar.cutTop(hairline()), Role::Border);
  bar = bar.inset(em(0.7f), 0);
  drawActivity(bar, activity, std::nullopt, actions);
}

} // namespace passlens::views
