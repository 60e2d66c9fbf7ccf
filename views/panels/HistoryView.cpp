#include "views/panels/HistoryView.h"

#include "views/States.h"

#include "llvm/Support/Path.h"

namespace passlens::views {

using namespace ui;
using history::Event;
using history::History;

namespace {

std::pair<llvm::StringRef, Role> signOf(Event::Kind kind) {
  switch (kind) {
  case Event::Kind::Created:
  case Event::Kind::Spawned:
    return {"+", Role::Added};
  case Event::Kind::Modified:
    return {"~", Role::Modified};
  case Event::Kind::Moved:
    return {"→", Role::Moved};
  case Event::Kind::Replaced:
  case Event::Kind::Erased:
    return {"−", Role::Removed};
  default:
    return {"·", Role::Faint};
  }
}

std::string nameStep(const Model &model, size_t step) {
  return llvm::formatv("step {0}, {1}", step, model.pass(step).label());
}

void drawFact(Rect &column, const char *label, const std::string &fact,
              std::optional<history::Place> place, const Context &context) {
  Rect row = column.cutTop(em(1.3f));
  Interaction mouse = place ? listRow(label, row, false) : interact(label, row);
  if (mouse.hovered)
    tooltip(fact);
  if (mouse.clicked && place)
    context.request(GoToLine{place->step, place->line});
  text(row.cutLeft(em(4.2f)).inset(em(0.3f), 0), label, {Role::Faint, Font::Small});
  text(row, fact, {place ? Role::Text : Role::Weak});
}

void drawSummary(Rect column, const History &story, const Context &context) {
  Panel panel("op", column);
  column = column.inset(em(0.5f), 0);
  Rect title = column.cutTop(controlHeight());
  context.iconButton(Command::ForgetOp, title, Align::Right);
  title.cutLeft(em(0.3f));
  textIn(title, story.op.name, {Role::Text, Font::Bold});
  if (interact("links", title).hovered)
    tooltip(story.exact ? "The worker recorded which op came from which."
                        : "This source does not say which op came from which, so the links are "
                          "guessed from the printed IR.");
  badge(title, story.exact ? "exact" : "inferred", story.exact ? Role::Good : Role::Warning);

  const Event &start = story.events[story.start];
  drawFact(column, start.kind == Event::Kind::FirstSeen ? "First seen" : "Created",
           start.step == 0 ? "in the input" : nameStep(context.model, start.step), start.op.place,
           context);
  if (const Event *end = story.end ? &story.events[*story.end] : nullptr)
    drawFact(column, end->kind == Event::Kind::LastSeen ? "Last seen" : "Erased",
             nameStep(context.model, end->step), end->op.place, context);
  else
    drawFact(column, "Erased",
             context.model.hasStepsLeft() ? "not by the passes run so far" : "by no pass", {},
             context);
  if (!story.inputLine)
    return drawFact(column, "Input", "no known line", {}, context);
  std::string where = "line " + std::to_string(*story.inputLine + 1);
  if (story.location.line > 0)
    where += llvm::formatv(" · {0}:{1}", llvm::sys::path::filename(story.location.file),
                           story.location.line);
  drawFact(column, "Input", where, history::Place{0, *story.inputLine}, context);
}

void drawEvent(Rect row, size_t index, const Event &event, bool current, const Context &context) {
  Interaction mouse = listRow({"event", index}, row, current);
  bool hasSuccessor = event.kind == Event::Kind::Erased && !event.others.empty();
  if (history::Place place = (hasSuccessor ? event.others.front() : event.op).place; mouse.clicked)
    context.request(GoToLine{place.step, place.line});
  if (mouse.hovered)
    tooltip(event.describe() + "\n" + event.op.text);
  text(row.cutLeft(em(2.2f)), std::to_string(event.step), {Role::Faint, Font::Small, Align::Right});
  row.cutLeft(em(0.5f));
  text(row.cutLeft(std::min(em(17), row.width() / 3)), context.model.pass(event.step).label(),
       {Role::Weak, Font::Body, Align::Left, Cut::Start});
  auto [sign, role] = signOf(event.kind);
  text(row.cutLeft(em(1.5f)), sign, {role, Font::Code, Align::Center});
  text(row, event.op.name + " " + event.describe());
}

} // namespace

void HistoryView::draw(Rect area, const Context &context) {
  Panel panel("op history", area);
  if (!context.selection.op)
    return EmptyState{Icon::History, "Click an op in the IR or the diff"}.draw(area, context);
  Loaded<History> loaded = context.model.historyOf(*context.selection.op);
  if (!loaded.error.empty())
    return EmptyState{Icon::History, "No history: " + loaded.error}.draw(area, context);
  if (!await(loaded, "Following the op…", area, context))
    return;
  const History &story = *loaded.value;
  drawSummary(area.cutLeft(std::clamp(area.width() * 0.36f, em(16), em(28))), story, context);
  fill(area.cutLeft(hairline()), Role::Border);

  size_t current =
      llvm::partition_point(
          story.events, [&](const Event &event) { return event.step <= context.selection.step; }) -
      story.events.begin();
  current -= current > 0 ? 1 : 0;
  if (std::exchange(revealed, std::pair(story.op.place, current)) != revealed)
    scroll.reveal(current);
  context.scrollByKeys(scroll, area.height());
  scroll.draw(area, story.events.size(), em(1.4f), [&](size_t index, Rect row) {
    drawEvent(row.inset(em(0.3f), 0), index, story.events[index], index == current, context);
  });
}

} // namespace passlens::views
