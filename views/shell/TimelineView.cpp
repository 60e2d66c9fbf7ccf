#include "views/shell/TimelineView.h"

#include "views/Format.h"
#include "views/States.h"

namespace passlens::views {

using namespace ui;

namespace {

/// Shared by the heading and the rows. A narrow panel gives the names all the room.
struct Columns {
  Columns(Rect row, const Model &model) {
    row = row.inset(em(0.75f), 0);
    if (row.width() > em(13)) {
      row.cutRight(em(0.2f));
      size = row.cutRight(em(2.4f));
      time = row.cutRight(em(2.9f));
    }
    mark = row.cutLeft(em(0.9f));
    number = row.cutLeft(std::max(em(1.35f), em(0.55f) * std::to_string(model.stepCount()).size()));
    row.cutLeft(em(0.45f));
    name = row;
  }
  Rect mark, number, name, time, size;
};

void drawMark(Rect box, const Step *step, bool running) {
  if (running)
    spinner(box.center(), em(0.32f));
  else if (!step)
    disc(box.center(), em(0.1f), Role::StrongBorder);
  else if (step->status != StepStatus::Ok)
    icon(box, Icon::Error, Role::Error);
  else if (step->index == 0)
    icon(box, Icon::CodeFile, Role::Weak);
  else if (step->changed)
    disc(box.center(), em(0.25f), Role::Accent);
  else
    ring(box.center(), em(0.22f), Role::Faint);
}

std::string describeStep(const PassInfo &pass, const Step *step, bool canRun) {
  std::string state = !step ? (canRun ? "Not run yet. Click to run up to here." : "Not run.")
                      : step->status != StepStatus::Ok ? describeFailure(*step) + "."
                      : step->index == 0               ? "The IR before any pass."
                      : step->changed                  ? "Changed the IR."
                                                       : "Changed nothing.";
  if (step)
    for (const std::string &note : step->notes)
      state += "\n" + note;
  return pass.label() + "\n" + state;
}

/// Drops whole words from the front, where passes have their project and dialect.
std::string shortened(llvm::StringRef label, float width) {
  std::string shown = label.str();
  for (llvm::StringRef rest = label; textWidth(shown) > width && rest.count('-') > 1;) {
    rest = rest.split('-').second;
    shown = ("…" + rest).str();
  }
  return shown;
}

/// Old logs give only the pass's class.
llvm::StringRef withoutNamespaces(llvm::StringRef name) {
  return name.contains("::") && !name.ends_with('>') ? name.rsplit("::").second : name;
}

void drawHeading(Rect row, llvm::StringRef phase, bool reached) {
  row.cutTop(em(0.4f));
  row = row.inset(em(0.85f), 0);
  textIn(row, phase.upper(), {reached ? Role::Weak : Role::Faint, Font::SmallBold});
  fill(row.centered(row.width(), hairline()), Role::Border);
}

void drawStep(Rect row, size_t index, double totalSeconds, const Context &context) {
  const Model &model = context.model;
  const Step *step = index < model.steps().size() ? model.steps()[index].get() : nullptr;
  const PassInfo &pass = model.pass(index);
  bool running = index == model.steps().size() && model.session.state == SessionState::Running;
  bool selected = index == context.selection.step;
  bool failed = step && step->status != StepStatus::Ok;

  Interaction mouse = listRow({"step", index}, row.inset(em(0.4f), 0), selected);
  if (mouse.clicked && (step || model.hasStepsLeft()))
    context.request(GoToStep{index});
  if (mouse.hovered)
    tooltip(describeStep(pass, step, model.hasStepsLeft()));

  Columns columns(row, model);
  drawMark(columns.mark, step, running);
  text(columns.number, std::to_string(index), {Role::Faint, Font::Small, Align::Right});
  if (step && !failed && !step->diagnostics.empty()) {
    Severity severity = step->diagnostics.front().severity;
    icon(columns.name.cutRight(em(1.1f)), iconOf(severity), roleOf(severity));
  } else if (step && !step->notes.empty()) {
    icon(columns.name.cutRight(em(1.1f)), Icon::Info, Role::Faint);
  }
  bool prominent = selected || running || (step && (step->changed || index == 0));
  Role ink = failed ? Role::Error : prominent ? Role::Text : step ? Role::Weak : Role::Faint;
  text(columns.name, shortened(withoutNamespaces(pass.label()), columns.name.width()), {ink});
  if (!step)
    return;
  bool slow = step->seconds > 0.05 && step->seconds > totalSeconds / 5;
  if (failed)
    text(columns.time, toString(step->status), {Role::Error, Font::Small, Align::Right});
  else if (step->seconds > 0)
    text(columns.time, formatSeconds(step->seconds),
         {slow ? Role::Warning : Role::Faint, Font::Small, Align::Right});
  text(columns.size, formatShortCount(step->lineCount),
       {step->changed || index == 0 ? Role::Weak : Role::Faint, Font::Small, Align::Right});
}

} // namespace

void TimelineView::draw(Rect area, const Context &context) {
  Panel panel("timeline", area, Role::Panel);
  const Model &model = context.model;
  if (listed != model.session.trace)
    listRows(model);
  if (model.session.state == SessionState::Running && model.session.reading.value_or(-1) < 0)
    follow(model.steps().size(), followedProgress);
  follow(context.selection.step, followedSelection);

  Rect bar = headerBar(area);
  Columns heading(bar.inset(-em(0.7f), 0), model);
  text(Rect(bar).inset(em(0.15f), 0).cutLeft(bar.width() - em(6)),
       model.showsHistory() ? "@" + formatSymbol(model.historySymbol) : "Pipeline",
       {Role::Text, Font::Bold, Align::Left, Cut::Middle});
  text(heading.time, model.plan().size() > 1 ? "Time" : "",
       {Role::Faint, Font::Small, Align::Right});
  text(heading.size, "Lines", {Role::Faint, Font::Small, Align::Right});

  area.cutTop(em(0.25f));
  auto height = [&](size_t index) { return rows[index].heading ? em(1.7f) : em(1.45f); };
  scroll.draw(area, rows.size(), height, [&](size_t index, Rect row) {
    size_t step = rows[index].step;
    if (rows[index].heading)
      drawHeading(row, model.phase(step), step < model.steps().size());
    else
      drawStep(row, step, totalSeconds, context);
  });
}

void TimelineView::listRows(const Model &model) {
  listed = model.session.trace;
  rows.clear();
  std::string phase;
  for (size_t step = 0; step < model.stepCount(); ++step) {
    if (model.showsHistory() && step > 0 &&
        (step >= model.steps().size() || !model.steps()[step]->changed))
      continue;
    if (step > 0 && model.phase(step) != phase) {
      phase = model.phase(step);
      rows.push_back({step, true});
    }
    rows.push_back({step, false});
  }
  totalSeconds = 0;
  for (const auto &step : model.steps())
    totalSeconds += step->seconds;
}

void TimelineView::follow(size_t step, size_t &followed) {
  if (std::exchange(followed, step) != step)
    scroll.reveal(llvm::partition_point(rows, [&](Row row) { return row.step <= step; }) -
                  rows.begin() - 1);
}

} // namespace passlens::views
