#include "views/panels/DiffView.h"

#include "views/Format.h"
#include "views/States.h"

#include "llvm/ADT/SmallVectorExtras.h"

namespace passlens::views {

using namespace ui;
using diff::Side;

namespace {

/// The line that `side` has at `row`, or the nearest one to it.
uint32_t lineNear(const diff::Diff &changes, uint32_t row, Side side) {
  const diff::Row &cells = changes.rows()[row];
  Side other = side == Side::Before ? Side::After : Side::Before;
  return cells.on(side).line != ir::kNone ? cells.on(side).line
                                          : changes.followLine(other, cells.on(other).line);
}

/// The innermost symbol around a line.
llvm::StringRef symbolAround(const ir::Document &document, uint32_t line) {
  if (line >= document.lineCount())
    return "";
  for (ir::OpId op = document.opAtLine(line); op != ir::kNone; op = document.ops[op].parent)
    if (!document.ops[op].symbol.empty() && document.ops[op].firstLine < line)
      return document.ops[op].symbol;
  return "";
}

} // namespace

void DiffView::draw(Rect area, const Context &context) {
  Panel panel("diff", area);
  const Step &step = context.step();
  if (std::optional<size_t> pinned = context.selection.pinnedStep; pinned && pinned != step.index) {
    auto [first, last] = std::minmax(*pinned, step.index);
    titles = {"Step " + std::to_string(first), "Step " + std::to_string(last)};
    return drawDiff(context.model.bridge(first, last),
                    {Icon::Check, "No change", "The two steps hold the same operations."}, area,
                    context);
  }
  titles = {"Before", "After"};
  if (step.index == 0)
    return EmptyState{Icon::CodeFile, "This is the input",
                      "No pass has touched it. Step to see what the first one changes.",
                      Command::StepForward}
        .draw(area, context);
  if (!step.changed && step.status != StepStatus::Ok)
    return failedState(describeFailure(step),
                       "There is no changed IR to show. The IR panel has what the pass was given.",
                       Command::ShowIr)
        .draw(area, context);
  if (!step.changed)
    return EmptyState{Icon::Check, "Nothing changed", step.pass.label() + " left the IR as it was.",
                      Command::NextChangedStep}
        .draw(area, context);
  drawDiff(context.model.changesToRead(step.index),
           {Icon::Check, "Only names or layout changed",
            "The text differs from the step before, but it holds the same operations.",
            Command::NextChangedStep},
           area, context);
}

void DiffView::drawBesideList(const Loaded<StepDiff> &loaded, std::array<std::string, 2> sideTitles,
                              const char *ifEmpty, Rect area, const Context &context) {
  Panel panel("diff", area);
  titles = std::move(sideTitles);
  auto commands = llvm::filter_to_vector(context.viewCommands, [](Command command) {
    return command != Command::LineUp && command != Command::LineDown;
  });
  Context own = context;
  own.viewCommands = commands;
  drawDiff(loaded, {Icon::Check, ifEmpty}, area, own);
}

void DiffView::drawDiff(const Loaded<StepDiff> &loaded, const EmptyState &ifEmpty, Rect area,
                        const Context &context) {
  if (!await(loaded, "Comparing…", area, context))
    return;
  // Two columns that narrow could not be read.
  bool wantsUnified = context.preferences.unifiedDiff || area.width() < em(48);
  if (loaded.value != shown || unified != wantsUnified)
    switchDiff(loaded.value, wantsUnified);
  if (shown->diff.empty())
    return ifEmpty.draw(area, context);

  handleCommands(context);
  drawSummary(headerBar(area), context);
  if (!unified || titles[0] != "Before")
    drawTitles(area.cutTop(rowHeight()));
  Rect strip = area.cutRight(em(1));
  bool showsSteps = context.selection.shows(Command::ShowDiff);
  if (showsSteps)
    followOp(area.height(), context);
  drawRows(area, context);
  for (Side side : kSides)
    if (showsSteps && (!unified || side == activeSide))
      links[indexOf(side)].react(column(side), shown->steps[indexOf(side)], context);
  drawOverview(strip);
}

void DiffView::handleCommands(const Context &context) {
  if (context.got(Command::NextChange) || context.got(Command::PreviousChange))
    goToChange(context.got(Command::NextChange));
  if (context.got(Command::UnfoldAll)) {
    uint32_t top = visibleRows().begin;
    folds.unfoldAll();
    scroll.rows.place(folds.positionOf(top));
  }
  if (std::optional<TextRange> range = column(activeSide).handleCommands(context)) {
    size_t step = shown->steps[indexOf(activeSide)];
    context.request(
        step == StepDiff::kNoStep
            ? Request(CopyText{range->in(shown->diff.document(activeSide).text()).str()})
            : CopyIr{step, *range});
  }
}

void DiffView::followOp(float height, const Context &context) {
  bool working = false;
  for (Side side : {Side::After, Side::Before}) {
    Loaded<history::Whereabouts> op =
        links[indexOf(side)].locate(shown->steps[indexOf(side)], side, context);
    working |= op.working;
    if (working || !op.value || !op.value->line || !std::exchange(seeksOp, false))
      continue;
    uint32_t row = shown->diff.rowOf(side, *op.value->line);
    if (size_t position = folds.positionOf(row); position < folds.size())
      folds.unfold(position);
    scroll.rows.place(folds.positionOf(row), height / 3);
    activeSide = side;
    column(side).setCursor(op.value->line);
  }
  seeksOp &= working;
}

void DiffView::switchDiff(std::shared_ptr<const StepDiff> next, bool unifiedNext) {
  // Neighbouring diffs have one text in common, in which the place can be named.
  uint32_t row = 0;
  if (shown && scroll.rows.firstRow() > 0 && scroll.rows.firstRow() < folds.size())
    for (Side from : kSides)
      for (Side to : kSides)
        if (size_t step = next->steps[indexOf(to)];
            step != StepDiff::kNoStep && step == shown->steps[indexOf(from)])
          row = next->diff.rowOf(to, lineNear(shown->diff, visibleRows().begin, from));
  shown = std::move(next);
  unified = unifiedNext;
  folds = FoldedRows(shown->diff, shown->hunks, unified);
  scroll.rows.place(folds.positionOf(row));
  // Long lines of context could push the first change out of view.
  if (row == 0 && !shown->diff.empty())
    scroll.rows.reveal(folds.positionOf(shown->diff.changes().front().begin));
  currentChange.reset();
  seeksOp = true;
  // Both columns get the same margin, so that unified lines are aligned.
  for (Side side : kSides)
    column(side).reset(std::max(shown->diff.document(Side::Before).lineCount(),
                                shown->diff.document(Side::After).lineCount()));
}

Rect DiffView::columnIn(Rect area, Side side) const {
  area.cutRight(scrollbarWidth());
  if (unified)
    return area;
  Rect before = area.cutLeft(std::floor(area.width() / 2));
  area.cutLeft(hairline());
  return side == Side::Before ? before : area;
}

bool DiffView::showsSide(const FoldedRows::Item &item, Side side) const {
  const diff::Row &row = shown->diff.rows()[item.rows.begin];
  if (!unified)
    return row.on(side).line != ir::kNone;
  return side == item.only.value_or(row.after.line == ir::kNone ? Side::Before : Side::After);
}

diff::RowRange DiffView::visibleRows() const {
  size_t last = folds.size() - 1;
  diff::RowRange top = folds.at(std::min(scroll.rows.firstRow(), last)).rows;
  diff::RowRange bottom =
      folds.at(std::min(std::max<size_t>(scroll.rows.endRow(), 1) - 1, last)).rows;
  return {std::min(top.begin, bottom.begin), std::max(top.end, bottom.end)};
}

void DiffView::drawTitles(Rect bar) const {
  fill(bar, Role::Panel);
  fill(bar.cutBottom(hairline()), Role::Border);
  bar.cutRight(em(1));
  for (Side side : kSides) {
    Rect title =
        (unified ? bar.cutLeft(bar.width() / (side == Side::Before ? 2 : 1)) : columnIn(bar, side))
            .inset(em(0.7f), 0);
    if (unified)
      textIn(title, side == Side::Before ? "−" : "+",
             {side == Side::Before ? Role::Removed : Role::Added, Font::SmallBold});
    textIn(title, titles[indexOf(side)], {Role::Weak, Font::SmallBold});
    text(title, formatCount(shown->diff.document(side).lineCount(), "line"),
         {Role::Faint, Font::Small});
  }
}

void DiffView::goToChange(bool forward) {
  llvm::ArrayRef<diff::RowRange> changes = shown->diff.changes();
  diff::RowRange visible = visibleRows();
  size_t next = llvm::partition_point(
                    changes, [&](diff::RowRange change) { return change.begin < visible.begin; }) -
                changes.begin();
  if (currentChange && changes[*currentChange].end > visible.begin &&
      changes[*currentChange].begin < visible.end)
    next = *currentChange + (forward ? 1 : 0);
  currentChange = (forward ? next : next + changes.size() - 1) % changes.size();
  scroll.rows.place(folds.positionOf(changes[*currentChange].begin), 3 * codeLineHeight());
}

void DiffView::drawSummary(Rect bar, const Context &context) const {
  context.iconButton(Command::ToggleUnified, bar, Align::Right);
  if (context.selection.shows(Command::ShowDiff))
    context.iconButton(Command::PinStep, bar, Align::Right);
  context.iconButton(Command::UnfoldAll, bar, Align::Right);
  context.iconButton(Command::NextChange, bar, Align::Right);
  context.iconButton(Command::PreviousChange, bar, Align::Right);
  size_t total = shown->diff.changes().size();
  bar.cutRight(em(0.3f));
  textIn(bar,
         currentChange ? formatCount(*currentChange + 1) + " of " + formatCount(total)
                       : formatCount(total, "change"),
         {Role::Weak, Font::Small, Align::Right}, em(1));

  const diff::Counts &counts = shown->diff.counts();
  for (auto [count, word, role] : {std::tuple(counts.added, " added", Role::Added),
                                   std::tuple(counts.removed, " removed", Role::Removed),
                                   std::tuple(counts.modified, " modified", Role::Modified),
                                   std::tuple(counts.moved, " moved", Role::Moved)})
    if (count > 0)
      badge(bar, formatCount(count) + word, role);
  bar.cutLeft(em(0.3f));
  text(bar, shown->summary, {Role::Weak});
  if (interact("summary", bar).hovered)
    tooltip(shown->summary);
}

void DiffView::drawOverview(Rect strip) {
  fill(strip, Role::Panel);
  fill(strip.cutLeft(hairline()), Role::Border);
  auto rowCount = static_cast<double>(shown->diff.rows().size());
  auto band = [&](Rect lane, double from, double to) {
    float top = std::floor(strip.top + strip.height() * from);
    return Rect{lane.left, top, lane.right,
                std::max<float>(top + 2 * hairline(), std::floor(strip.top + strip.height() * to))};
  };
  Rect lanes = strip.inset(em(0.15f), 0);
  float laneWidth = std::floor(lanes.width() / 2);
  for (Side side : kSides) {
    Rect lane = lanes.cutLeft(laneWidth);
    const std::vector<diff::Change> &slices = shown->overview[indexOf(side)];
    auto count = static_cast<double>(slices.size());
    for (size_t first = 0, end = 0; first < slices.size(); first = end) {
      while (end < slices.size() && slices[end] == slices[first])
        ++end;
      if (std::optional<ChangeStyle> style = styleOf(slices[first], side))
        fill(band(lane, first / count, end / count), {style->role, 0.65f});
    }
  }
  diff::RowRange visible = visibleRows();
  Rect window = band(strip, visible.begin / rowCount, visible.end / rowCount);
  fill(window, Role::Hover);
  outline(window, Role::Scrollbar);

  Interaction mouse = interact("overview", strip);
  if (mouse.hovered)
    tooltip("The changes in the whole module. Click to go there.");
  if (mouse.held) {
    double share = std::clamp((mousePosition().y - strip.top) / strip.height(), 0.0f, 1.0f);
    scroll.rows.place(folds.positionOf(share * rowCount), strip.height() / 3);
  }
}

CodeLine &DiffView::code(uint32_t row, Side side) {
  return column(side).line(shown->diff.rows()[row].on(side).line, [&] {
    diff::MarkedLine marked = shown->shownLine(row, side);
    return CodeLine(std::move(marked.text), std::move(marked.changed));
  });
}

void DiffView::drawRows(Rect area, const Context &context) {
  scroll.prepare(area, context);
  for (Side side : kSides)
    column(side).begin(columnIn(area, side), context.preferences.wrapLines);
  if (!unified)
    fill(Rect::sized(columnIn(area, Side::Before).right, area.top, hairline(), area.height()),
         Role::Border);

  auto height = [&](size_t position) {
    FoldedRows::Item item = folds.at(position);
    if (item.folded())
      return em(1.6f);
    uint32_t rows = 1;
    for (Side side : kSides)
      if (showsSide(item, side))
        rows = std::max(rows, code(item.rows.begin, side).rowCount());
    return rows * codeLineHeight();
  };
  std::optional<size_t> unfolded;
  scroll.rows.draw(area, folds.size(), height, [&](size_t position, Rect row) {
    FoldedRows::Item item = folds.at(position);
    if (item.folded()) {
      if (drawFold(row, item.rows))
        unfolded = position;
      return;
    }
    for (Side side : kSides)
      if (showsSide(item, side))
        drawCell(columnIn(row, side), item.rows.begin, side, context);
      else if (!unified)
        fill(columnIn(row, side), {Role::Bar, 0.45f});
    if (currentChange)
      if (diff::RowRange change = shown->diff.changes()[*currentChange];
          change.begin <= item.rows.begin && item.rows.begin < change.end)
        fill(row.cutLeft(em(0.18f)), Role::Accent);
  });
  if (unfolded)
    folds.unfold(*unfolded);
  for (Side side : kSides)
    if (!unified || side == activeSide)
      column(side).end({"text", unified ? 0 : indexOf(side)});
}

void DiffView::drawCell(Rect row, uint32_t index, Side side, const Context &context) {
  const diff::Cell &cell = shown->diff.rows()[index].on(side);
  if (mousePressedIn(row) && side != activeSide)
    column(std::exchange(activeSide, side)).setCursor(std::nullopt);
  Panel panel(side == Side::Before ? "before" : "after", row);
  Interaction number;
  if (shown->steps[indexOf(side)] != StepDiff::kNoStep)
    number = interact({"line", cell.line}, column(side).gutter(row));
  if (number.hovered) {
    fill(column(side).gutter(row), Role::Hover);
    tooltip("Show this line in the IR");
  }
  if (number.clicked)
    context.request(GoToLine{shown->steps[indexOf(side)], cell.line});
  links[indexOf(side)].mark(row, cell.line);
  column(side).draw(row, cell.line, code(index, side), styleOf(cell.change, side), /*tint=*/true);
}

bool DiffView::drawFold(Rect row, diff::RowRange range) const {
  Interaction mouse = interact({"fold", range.begin}, row);
  fill(row, Role::Editor);
  row = row.inset(0, em(0.12f));
  fill(row, {Role::Accent, mouse.hovered ? 0.16f : 0.07f});
  icon(row.cutLeft(em(3)), Icon::Unfold, Role::Accent);
  textIn(row, formatCount(range.end - range.begin, "unchanged line"), {Role::Weak, Font::Small},
         em(1));
  if (range.end < shown->diff.rows().size()) {
    llvm::StringRef symbol =
        symbolAround(shown->diff.document(Side::After), shown->diff.rows()[range.end].after.line);
    if (!symbol.empty())
      text(row, "in @" + formatSymbol(symbol), {Role::Faint, Font::Small});
  }
  return mouse.clicked;
}

} // namespace passlens::views
