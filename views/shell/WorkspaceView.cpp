#include "views/shell/WorkspaceView.h"

#include "views/Feature.h"
#include "views/Format.h"
#include "views/States.h"

#include "llvm/ADT/StringExtras.h"

namespace passlens::views {

using namespace ui;

namespace {

constexpr float kTabEms = 2.15f;

void drawStepTitle(Rect room, const Context &context) {
  const Step &step = context.step();
  Panel panel("title", room);
  room = room.inset(em(0.8f), 0);
  std::string number = "Step " + std::to_string(step.index);
  if (room.width() < em(8))
    return text(room, number, {Role::Text, Font::Bold, Align::Right});
  if (step.status != StepStatus::Ok)
    badge(room, toString(step.status), Role::Error, Align::Right);
  else if (step.index > 0 && !step.changed)
    badge(room, "no change", Role::Weak, Align::Right);
  Rect name = room.cutRight(std::min(textWidth(step.pass.label(), Font::Bold),
                                     room.width() - textWidth(number) - em(0.5f)));
  text(name, step.pass.label(), {Role::Text, Font::Bold, Align::Right, Cut::Start});
  room.cutRight(em(0.5f));
  text(room, number, {Role::Weak, Font::Body, Align::Right});
}

/// They lose their labels before they leave the message too little of the bar.
void drawFailureButtons(Rect &bar, const Context &context) {
  std::vector<Command> offered;
  float width = 0;
  for (const CommandInfo &entry : commands())
    if (entry.offered == CommandInfo::Offered::OnFailure && context.enabled(entry.command)) {
      offered.push_back(entry.command);
      width += commandButton(entry.command).width();
    }
  bool hasLabels = width < bar.width() * 0.6f;
  for (Command command : llvm::reverse(offered))
    if (hasLabels || info(command).icon == Icon::None)
      context.button(command, commandButton(command), bar, Align::Right);
    else
      context.iconButton(command, bar, Align::Right);
}

void drawBanners(Rect &area, const RunsSummary &runs, const Context &context) {
  if (!runs.changedFile.empty())
    drawBanner(area, runs.changedFile + " has changed on disk", "These steps are from before.",
               "changed", Icon::Restart, Role::Warning, [&](Rect &bar) {
                 context.button(Command::Restart, commandButton(Command::Restart), bar,
                                Align::Right);
               });
  if (context.model.session.state == SessionState::Broken)
    drawBanner(
        area, context.model.isLog() ? "The log can no longer be read" : "The pipeline cannot go on",
        context.model.session.error);
  if (const Diagnostic *error = firstError(context.step()); context.step().status != StepStatus::Ok)
    drawBanner(area, describeFailure(context.step()), error ? llvm::StringRef(error->message) : "",
               "banner", Icon::Error, Role::Error,
               [&](Rect &bar) { drawFailureButtons(bar, context); });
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
  for (Feature *feature : context.features)
    feature->drawBanners(area, context);
}

} // namespace

PanelView *WorkspaceView::viewOf(Command command, const Context &context) {
  auto [entry, isNew] = views.try_emplace(command);
  if (isNew)
    entry->second = createPanel(command);
  for (Feature *feature : context.features)
    if (isNew && !entry->second)
      entry->second = feature->createPanel(command);
  return entry->second.get();
}

void WorkspaceView::takePlaceFrom(WorkspaceView &earlier) {
  isEnlarged = earlier.isEnlarged;
  timeline = earlier.timeline;
  for (Command command : {Command::ShowIr, Command::ShowDiff, Command::ShowGraph})
    if (auto panel = earlier.views.extract(command))
      views.insert(std::move(panel)).position->second->runReplaced();
}

void WorkspaceView::draw(Rect area, const RunsSummary &runs, const Context &context) {
  for (Feature *feature : context.features)
    feature->drawAround(area, context);
  // A small window, or a large zoom, gives the main panel a larger share.
  float across = area.width() / em(), down = area.height() / em();
  isEnlarged ^= context.got(Command::EnlargePanel);
  if (!isEnlarged) {
    Rect side = context.pane(
        "timeline", area, Edge::Left, across > 90 ? 25 : std::min(21.0f, across * 0.265f),
        context.got(Command::WidenTimeline) - context.got(Command::NarrowTimeline));
    runList.draw(side, runs, context);
    timeline.draw(side, context);
  }
  bool isInBottom = context.selection.focus == Dock::Bottom;
  bool needsBottom = isInBottom || context.selection.shows(Command::ShowUses) ||
                     context.step().status != StepStatus::Ok;
  Rect bottom = isEnlarged ? area.cutBottom(isInBottom ? em(down * 0.7f) : em(kTabEms))
                           : context.pane("bottom", area, Edge::Bottom,
                                          down > 50                  ? 10.5f
                                          : down > 30 || needsBottom ? 8
                                                                     : kTabEms,
                                          context.got(Command::RaiseLowerPanel) -
                                              context.got(Command::SinkLowerPanel));
  if (mousePressedIn(area) || mousePressedIn(bottom))
    context.request(mousePressedIn(area) ? Dock::Main : Dock::Bottom);

  fill(area, Role::Editor);
  drawStepTitle(drawTabs(area, Dock::Main, context), context);
  drawBanners(area, runs, context);
  drawPanel(area, Dock::Main, context);

  fill(bottom, Role::Panel);
  drawTabs(bottom, Dock::Bottom, context);
  drawPanel(bottom, Dock::Bottom, context);
}

Rect WorkspaceView::drawTabs(Rect &area, Dock dock, const Context &context) {
  Rect strip = area.cutTop(em(kTabEms));
  Panel panel(dock == Dock::Main ? "tabs" : "bottom tabs", strip, Role::Panel);
  fill(strip.cutBottom(hairline()), Role::Border);
  std::vector<Tab> items;
  std::vector<Command> targets;
  size_t current = 0;
  for (const CommandInfo &entry : commands()) {
    PanelView *view = entry.panel == dock ? viewOf(entry.command, context) : nullptr;
    if (!view)
      continue;
    Tab tab{entry.label, entry.icon, entry.tip, entry.key};
    view->decorate(tab, context);
    if (context.selection.shows(entry.command))
      current = items.size();
    else if (tab.hidden || !context.enabled(entry.command))
      continue;
    items.push_back(std::move(tab));
    targets.push_back(entry.command);
  }
  Rect title = strip.cutRight(dock == Dock::Main ? std::min(em(10), strip.width() / 4) : 0);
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
  if (PanelView *view = viewOf(context.selection.panels[static_cast<size_t>(dock)], context);
      view && area.height() >= em(1))
    view->draw(area, own);
}

} // namespace passlens::views
