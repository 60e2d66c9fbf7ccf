#include "views/shell/TimelineView.h"

#include "views/Format.h"
#include "views/Marks.h"
#include "views/States.h"

namespace passlens::views {

using namespace ui;

namespace {

/// So many passes in a row that change nothing are folded into one row.
constexpr size_t kFewestFolded = 5;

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

  Columns columns(row, model);
  Rect back = row.inset(em(0.4f), 0);
  bool hovered = mouseOver(back);
  if (selected || hovered)
    fill(back, selected ? Role::Selected : Role::Hover, cornerRadius());
  std::vector<Mark> marks;
  for (Feature *feature : context.features)
    feature->markStep(index, marks);
  drawMarks(marks, {"mark", index}, hovered, columns.name, Align::Right);
  Interaction mouse = control({"step", index}, back, selected);
  if (mouse.clicked && (step || model.hasStepsLeft()))
    context.request(GoToStep{index});
  if (mouse.hovered) {
    std::string tip = describeStep(pass, step, model.hasStepsLeft());
    for (Feature *feature : context.features)
      addParagraph(tip, feature->explainStep(index));
    tooltip(tip);
  }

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

bool isQuiet(const Model &model, size_t index) {
  if (index == 0 || index >= model.steps().size())
    return false;
  const Step &step = *model.steps()[index];
  return !step.changed && step.status == StepStatus::Ok && step.diagnostics.empty() &&
         step.output.empty() && step.notes.empty();
}

} // namespace

void TimelineView::draw(Rect area, const Context &context) {
  Panel panel("timeline", area, Role::Panel);
  const Model &model = context.model;
  size_t selected = context.selection.step;
  auto kept = context.preferences.hidesUnchanged ? std::optional(selected) : std::nullopt;
  if (kept.has_value() != keptWhileHiding.has_value())
    followedSelection = ~selected;
  bool isNew = isQuiet(model, selected) && opened.insert(selected).second;
  if (std::exchange(keptWhileHiding, kept) != kept || listed != model.session.trace || isNew)
    listRows(context);
  if (model.session.state == SessionState::Running && model.session.reading.value_or(-1) < 0)
    follow(model.steps().size(), followedProgress);
  else if (std::exchange(followedProgress, 0) > 0)
    followedSelection = ~selected;
  follow(context.selection.step, followedSelection);

  Rect bar = headerBar(area);
  Columns heading(bar.inset(-em(0.7f), 0), model);
  Rect title = bar.inset(em(0.15f), 0);
  if (heading.time.width() > 0)
    title.right = heading.time.left + em(0.6f);
  if (!model.showsHistory())
    context.iconButton(Command::ToggleUnchanged, title, Align::Right);
  text(title, model.showsHistory() ? "@" + formatSymbol(model.historySymbol) : "Pipeline",
       {Role::Text, Font::Bold, Align::Left, Cut::Middle});
  text(heading.time, model.plan().size() > 1 ? "Time" : "",
       {Role::Faint, Font::Small, Align::Right});
  text(heading.size, "Lines", {Role::Faint, Font::Small, Align::Right});

  area.cutTop(em(0.25f));
  auto height = [&](size_t index) {
    return rows[index].kind == Row::Kind::Heading ? em(1.7f) : em(1.45f);
  };
  scroll.draw(area, rows.size(), height, [&](size_t index, Rect box) {
    Row row = rows[index];
    if (row.kind == Row::Kind::Heading)
      drawHeading(box, model.phase(row.step), row.step < model.steps().size());
    else if (row.kind == Row::Kind::Fold)
      drawFold(box, row, context);
    else
      drawStep(box, row.step, totalSeconds, context);
  });
}

void TimelineView::drawFold(Rect box, Row row, const Context &context) {
  constexpr size_t kNamed = 12, kSearchedForMarks = 500;
  Interaction mouse = listRow({"step", row.step}, box.inset(em(0.4f), 0), false);
  std::vector<Mark> marks;
  for (size_t step = row.step; step < row.step + std::min(row.count, kSearchedForMarks); ++step)
    for (Feature *feature : context.features)
      feature->markStep(step, marks);
  if (mouse.clicked ||
      !llvm::all_of(marks, [](const Mark &mark) { return mark.onlyWhileHovered; })) {
    opened.insert(row.step);
    listed.reset();
    keepAnimating();
  }
  if (mouse.hovered) {
    std::string tip =
        llvm::formatv("Steps {0} to {1}. Click to list them.", row.step, row.step + row.count - 1);
    for (size_t step = row.step; step < row.step + std::min(row.count, kNamed); ++step)
      tip += "\n" + context.model.pass(step).label();
    tooltip(row.count > kNamed ? tip + "\n…" : tip);
  }
  Columns columns(box, context.model);
  icon(columns.mark, Icon::Unfold, Role::Faint);
  columns.name.right = box.right - em(0.75f);
  text(columns.name, formatCount(row.count) + " passes changed nothing",
       {Role::Faint, Font::Small});
}

void TimelineView::listRows(const Context &context) {
  const Model &model = context.model;
  listed = model.session.trace;
  rows.clear();
  std::string phase;
  for (size_t step = 0, unfoldedUpTo = 0; step < model.stepCount(); ++step) {
    if (model.showsHistory()
            ? step > 0 && (step >= model.steps().size() || !model.steps()[step]->changed)
            : keptWhileHiding && step != keptWhileHiding && isQuiet(model, step))
      continue;
    if (step > 0 && model.phase(step) != phase) {
      phase = model.phase(step);
      rows.push_back({Row::Kind::Heading, step});
    }
    size_t end = step;
    while (step >= unfoldedUpTo && !keptWhileHiding && isQuiet(model, end) &&
           model.phase(end) == phase)
      ++end;
    auto visited = opened.lower_bound(step);
    if (end - step >= kFewestFolded && (visited == opened.end() || *visited >= end)) {
      rows.push_back({Row::Kind::Fold, step, end - step});
      step = end - 1;
    } else {
      rows.push_back({Row::Kind::Step, step});
      unfoldedUpTo = std::max(unfoldedUpTo, end);
    }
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
