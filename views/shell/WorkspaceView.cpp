#include "views/shell/WorkspaceView.h"

#include "views/Format.h"
#include "views/States.h"

#include "llvm/ADT/StringExtras.h"

namespace passlens::views {

using namespace ui;

namespace {

void drawStepTitle(Rect room, const Context &context) {
  const Step &step = context.step();
  Panel panel("title", room);
  room = room.inset(em(0.8f), 0);
  if (step.status != StepStatus::Ok)
    badge(room, toString(step.status), Role::Error, Align::Right);
  else if (step.index > 0 && !step.changed)
    badge(room, "no change", Role::Weak, Align::Right);
  std::string number = "Step " + std::to_string(step.index);
  Rect name = room.cutRight(std::min(textWidth(step.pass.label(), Font::Bold),
                                     room.width() - textWidth(number) - em(0.5f)));
  text(name, step.pass.label(), {Role::Text, Font::Bold, Align::Right, Cut::Start});
  room.cutRight(em(0.5f));
  text(room, number, {Role::Weak, Font::Body, Align::Right});
}

} // namespace

WorkspaceView::WorkspaceView() {
  for (const PanelInfo &panel : panels())
    views.push_back(panel.create());
}

void WorkspaceView::draw(Rect area, const Context &context) {
  timeline.draw(context.pane("timeline", area, Edge::Left, area.width() > em(90) ? 25 : 21),
                context);
  Rect bottom = context.pane("bottom", area, Edge::Bottom, area.height() > em(50) ? 10.5f : 8);
  if (mousePressedIn(area) || mousePressedIn(bottom))
    context.request(mousePressedIn(area) ? Dock::Main : Dock::Bottom);

  fill(area, Role::Editor);
  drawStepTitle(drawTabs(area, Dock::Main, context), context);
  if (context.model.session.state == SessionState::Broken)
    drawBanner(
        area, context.model.isLog() ? "The log can no longer be read" : "The pipeline cannot go on",
        context.model.session.error);
  if (const Diagnostic *error = firstError(context.step()); context.step().status != StepStatus::Ok)
    drawBanner(area, describeFailure(context.step()), error ? llvm::StringRef(error->message) : "");
  if (context.model.showsHistory())
    drawBanner(area, "@" + formatSymbol(context.model.historySymbol) + " alone",
               "Press H to see the whole module again.", "history", Icon::Cube, Role::Accent);
  if (std::optional<size_t> pinned = context.selection.pinnedStep;
      pinned && context.selection.shows(Command::ShowDiff))
    drawBanner(area, llvm::formatv("Step {0} is pinned", *pinned).str(),
               "Go to any other step to compare the two. Press M to unpin.", "pinned", Icon::Pin,
               Role::Accent);
  if (!context.step().notes.empty())
    drawBanner(area, "Note", llvm::join(context.step().notes, " "), "notes", Icon::Info,
               Role::Warning);
  drawPanel(area, Dock::Main, context);

  fill(bottom, Role::Panel);
  drawTabs(bottom, Dock::Bottom, context);
  drawPanel(bottom, Dock::Bottom, context);
}

Rect WorkspaceView::drawTabs(Rect &area, Dock dock, const Context &context) {
  Rect strip = area.cutTop(em(2.15f));
  Panel panel(dock == Dock::Main ? "tabs" : "bottom tabs", strip, Role::Panel);
  fill(strip.cutBottom(hairline()), Role::Border);
  std::vector<Tab> items;
  std::vector<Command> targets;
  size_t current = 0;
  for (auto [entry, view] : llvm::zip_equal(panels(), views)) {
    if (entry.dock != dock)
      continue;
    if (context.selection.shows(entry.command))
      current = items.size();
    const CommandInfo &command = info(entry.command);
    view->decorate(items.emplace_back(Tab{command.label, command.icon, command.tip, command.key}),
                   context);
    targets.push_back(entry.command);
  }
  Rect title = strip.cutRight(dock == Dock::Main ? em(10) : 0);
  if (auto picked = tabs(strip, items, current, context.selection.focus == dock))
    context.request(targets[*picked]);
  strip.right = title.right;
  return strip;
}

void WorkspaceView::drawPanel(Rect area, Dock dock, const Context &context) {
  llvm::SmallVector<Command> received;
  llvm::copy_if(context.viewCommands, std::back_inserter(received), [&](Command command) {
    return !followsFocus(command) || context.selection.focus == dock;
  });
  Context own = context;
  own.viewCommands = received;
  Panel panel(dock == Dock::Main ? "main" : "bottom", area);
  for (auto [entry, view] : llvm::zip_equal(panels(), views))
    if (entry.dock == dock && context.selection.shows(entry.command))
      view->draw(area, own);
}

} // namespace passlens::views
