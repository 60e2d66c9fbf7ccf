#include "views/shell/RunList.h"

#include "views/States.h"

namespace passlens::views {

using namespace ui;

namespace {

void drawRun(Rect row, size_t index, const RunsSummary &summary, const Context &context) {
  const RunsSummary::Run &run = summary.runs[index];
  const Step *failure = run.session.trace->failure();
  row = row.inset(em(0.4f), 0);
  Interaction mouse = listRow({"run", index}, row, index == summary.front);
  if (mouse.clicked)
    context.request(PickRun{index});
  if (mouse.hovered)
    tooltip(run.title + (failure ? "\n" + describeFailure(*failure) : ""),
            info(Command::NextRun).key);
  row = row.inset(em(0.35f), 0);
  Rect mark = row.cutLeft(em(0.9f));
  if (run.session.state == SessionState::Running)
    spinner(mark.center(), em(0.32f));
  else
    icon(mark, index == 0 ? Icon::CodeFile : Icon::Fork, Role::Weak);
  row.cutLeft(em(0.5f));
  if (failure)
    badge(row, toString(failure->status), Role::Error, Align::Right);
  if (run.isUnsaved)
    textIn(row, "unsaved", {Role::Faint, Font::Small, Align::Right});
  text(row, run.title, {index == summary.front ? Role::Text : Role::Weak});
}

} // namespace

void RunList::draw(Rect &area, const RunsSummary &summary, const Context &context) {
  if (summary.runs.size() < 2)
    return;
  float rowsHeight = std::min(summary.runs.size() * em(1.45f), std::floor(area.height() / 4));
  Rect own = area.cutTop(em(2.15f) + rowsHeight + em(0.5f));
  Panel panel("runs", own, Role::Panel);
  fill(own.cutBottom(hairline()), Role::Border);
  Rect bar = headerBar(own);
  context.iconButton(Command::CloseRun, bar, Align::Right);
  Button compare = commandButton(Command::CompareWithOrigin, Button::Look::Flat);
  compare.label = bar.width() > em(9) ? "Compare" : "";
  context.button(Command::CompareWithOrigin, compare, bar, Align::Right);
  text(bar.inset(em(0.15f), 0), "Runs", {Role::Text, Font::Bold});
  if (std::exchange(revealed, summary.front) != summary.front)
    scroll.reveal(summary.front);
  own.cutTop(em(0.2f));
  scroll.draw(own, summary.runs.size(), em(1.45f),
              [&](size_t index, Rect row) { drawRun(row, index, summary, context); });
}

} // namespace passlens::views
