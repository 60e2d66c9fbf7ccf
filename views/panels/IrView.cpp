#include "views/panels/IrView.h"

#include "views/Format.h"
#include "views/States.h"
#include "views/devices/DeviceMarks.h"

namespace passlens::views {

using namespace ui;

namespace {

/// The rest are in the diagnostics panel.
constexpr size_t kMessagesPerLine = 3;

Icon iconOfOp(llvm::StringRef name) {
  if (name.contains("global"))
    return Icon::Global;
  if (name.ends_with("func") || name.ends_with("initializer"))
    return Icon::Code;
  if (name.ends_with("export"))
    return Icon::Bolt;
  return name.ends_with("variant") ? Icon::Chip : Icon::Cube;
}

std::optional<ChangeStyle> changeAt(const diff::Diff &changes, uint32_t line) {
  uint32_t row = changes.rowOf(diff::Side::After, line);
  if (row >= changes.rows().size())
    return std::nullopt;
  diff::Change change = changes.rows()[row].after.change;
  std::optional<ChangeStyle> style = styleOf(change, diff::Side::After);
  if (change == diff::Change::Modified)
    style->role = Role::Modified;
  return style;
}

bool touches(const diff::Diff &changes, const ir::Op &op) {
  uint32_t first = changes.rowOf(diff::Side::After, op.firstLine);
  const diff::RowRange *next = llvm::partition_point(
      changes.changes(), [&](diff::RowRange change) { return change.end <= first; });
  return next != changes.changes().end() &&
         next->begin <= changes.rowOf(diff::Side::After, op.lastLine);
}

void drawMessage(Rect row, const Diagnostic &diagnostic) {
  Role role = roleOf(diagnostic.severity);
  icon(row.cutLeft(em(1.4f)), iconOf(diagnostic.severity), role);
  text(row, diagnostic.message, {role});
}

} // namespace

void IrView::draw(Rect area, const Context &context) {
  Loaded<ParsedIr> loaded = context.model.ir(context.selection.step);
  if (!await(loaded, "Reading the IR…", area, context))
    return;
  if (replaced && !findPlaceAgain(loaded.value, context))
    return keepAnimating();
  noticeNewOp(context);
  bool current = (loaded.value == shown || switchText(loaded.value, context)) && !loaded.working;
  const std::shared_ptr<const Step> &step = context.model.steps()[context.selection.step];
  if (current && step != diagnosed && !context.selection.line)
    goToFailure(*step);
  indexDiagnostics(current ? step : nullptr);
  if (current && std::exchange(jumpsSeen, context.selection.jumps) != context.selection.jumps &&
      context.selection.line)
    jumpTo(*context.selection.line, area.height() / 3);
  if (current)
    shareCursor(area, context);
  if (std::optional<TextRange> range = column.handleCommands(context))
    context.request(CopyIr{shown->step, *range});

  Loaded<StepDiff> changes;
  if (current && context.step().changed)
    changes = context.model.changes(context.selection.step);
  if (!current || changes.working)
    keepAnimating();
  if (hasRoomForSymbols(area))
    drawOutline(context.innerPane("outline", area, Edge::Right, symbolListEms(area)),
                changes.ready());
  if (current)
    followOp(area, context);
  drawLines(area, changes.ready(), context);
  if (current)
    links.react(column, shown->step, context);
}

bool IrView::switchText(std::shared_ptr<const ParsedIr> next, const Context &context) {
  if (shown) {
    auto known = visited.find(shown->step);
    if (known != visited.end() && known->second != place)
      visited.clear();
    visited[shown->step] = place;
  }
  Loaded<history::Whereabouts> op = links.locate(next->step, diff::Side::After, context);
  if (followsOp && op.working && shown)
    return false;
  std::optional<uint32_t> opLine = followsOp && op.ready() ? op.value->line : std::nullopt;
  if (auto known = visited.find(next->step); known != visited.end()) {
    place = known->second;
  } else if (opLine && place.cursor == place.line) {
    place.line = *opLine;
  } else if (shown && (place.line > 0 || place.cursor) && !context.selection.line) {
    Loaded<StepDiff> bridge = context.model.bridge(shown->step, next->step);
    if (bridge.working)
      return false;
    diff::Side from = shown->step < next->step ? diff::Side::Before : diff::Side::After;
    if (bridge.value && place.line > 0)
      place.line = bridge.value->diff.followLine(from, place.line);
    if (bridge.value && place.cursor)
      place.cursor = bridge.value->diff.followLine(from, *place.cursor);
  }
  if (opLine)
    place.cursor = opLine;
  shown = std::move(next);
  sharedCursor.reset();
  column.reset(shown->document->lineCount());
  column.setCursor(place.cursor);
  scroll.rows.place(place.line, place.offset);
  outline.itemsChanged();
  visited.erase(shown->step);
  return true;
}

void IrView::goToFailure(const Step &step) {
  if (step.failedOn.empty())
    return;
  std::vector<ir::OpId> found = shown->symbols.find(step.failedOn);
  if (found.empty())
    return;
  const ir::Op &op = shown->document->ops[found.front()];
  if (place.line < op.firstLine || place.line > op.lastLine)
    jumpTo(op.firstLine, codeLineHeight());
}

void IrView::runReplaced() {
  if (shown && (place.line > 0 || place.cursor))
    replaced = shown;
  shown.reset();
  visited.clear();
  followsOp = seeksOp = false;
}

bool IrView::findPlaceAgain(const std::shared_ptr<const ParsedIr> &next, const Context &context) {
  Loaded<diff::Diff> edit = context.model.edit(replaced->document, next->document);
  if (edit.working)
    return false;
  if (edit.value && place.line > 0)
    place.line = edit.value->followLine(diff::Side::Before, place.line);
  if (edit.value && place.cursor)
    place.cursor = edit.value->followLine(diff::Side::Before, *place.cursor);
  replaced.reset();
  return true;
}

void IrView::noticeNewOp(const Context &context) {
  const std::optional<history::Place> &op = context.selection.op;
  if (std::exchange(opSeen, op) == op)
    return;
  followsOp = op.has_value();
  seeksOp = op && !(shown && op->step == shown->step && op->line == column.cursorLine());
}

void IrView::followOp(Rect &area, const Context &context) {
  Loaded<history::Whereabouts> op = links.locate(shown->step, diff::Side::After, context);
  if (!op.ready() || !op.value->line)
    return;
  if (std::exchange(seeksOp, false) && !context.selection.line)
    jumpTo(*op.value->line, area.height() / 3);
  const ir::Document &document = *shown->document;
  uint32_t cursor = column.cursorLine().value_or(ir::kNone);
  followsOp = document.opAtLine(cursor) == document.opAtLine(*op.value->line);

  llvm::ArrayRef<uint32_t> descendants = op.value->descendants;
  if (context.got(Command::NextDescendant) && !descendants.empty()) {
    const uint32_t *next = llvm::upper_bound(descendants, cursor);
    jumpTo(next == descendants.end() ? descendants.front() : *next, area.height() / 3);
  }
  if (descendants.size() < 2)
    return;
  Rect bar = area.cutBottom(controlHeight());
  Panel panel("descendants", bar, Role::Panel);
  fill(bar.cutTop(hairline()), Role::Border);
  bar = bar.inset(em(0.7f), 0);
  context.iconButton(Command::NextDescendant, bar, Align::Right);
  text(bar,
       llvm::formatv("{0} here descend from line {1} of step {2}",
                     formatCount(descendants.size(), "op"), context.selection.op->line + 1,
                     context.selection.op->step)
           .str(),
       {Role::Weak, Font::Small});
}

void IrView::indexDiagnostics(const std::shared_ptr<const Step> &step) {
  if (std::exchange(diagnosed, step) == step)
    return;
  diagnostics.clear();
  if (!step)
    return;
  auto add = [&](const Diagnostic &diagnostic) {
    if (diagnostic.line > 0 && diagnostics[diagnostic.line - 1].size() < kMessagesPerLine)
      diagnostics[diagnostic.line - 1].push_back(&diagnostic);
  };
  for (const Diagnostic &diagnostic : step->diagnostics) {
    add(diagnostic);
    llvm::for_each(diagnostic.notes, add);
  }
}

void IrView::jumpTo(uint32_t line, float offset) {
  followsOp = false;
  place = {line, offset, line};
  column.setCursor(line);
  scroll.rows.place(line, offset);
}

void IrView::shareCursor(Rect area, const Context &context) {
  std::optional<uint32_t> shared = context.selection.cursor, own = column.cursorLine();
  bool moved = std::exchange(sharedCursor, shared) != shared;
  if (shared && moved && shared != own)
    jumpTo(*shared, area.height() / 3);
  else if (own && own != shared)
    context.request(SelectLine{context.selection.step, *(sharedCursor = own)});
}

void IrView::drawOutline(Rect area, const StepDiff *changes) {
  const ir::Document &document = *shown->document;
  llvm::ArrayRef<ir::OutlineEntry> entries = shown->symbols.outline();
  std::optional<size_t> current;
  if (ir::OpId op = place.line < document.lineCount() ? document.opAtLine(place.line) : ir::kNone;
      op != ir::kNone)
    if (const ir::OutlineEntry *around = shown->symbols.entryAround(op))
      current = around - entries.data();
  auto picked = outline.draw(area, "Filter symbols", entries.size(), current, [&](size_t index) {
    const ir::OutlineEntry &entry = entries[index];
    const ir::Op &op = document.ops[entry.op];
    bool changed = changes && touches(changes->diff, op);
    return SymbolList::Item{entry.name,
                            iconOfOp(op.name),
                            entry.depth,
                            "",
                            op.name.str() + (changed ? ", changed by this step" : ""),
                            changed};
  });
  if (picked)
    jumpTo(document.ops[entries[*picked].op].firstLine, codeLineHeight());
}

void IrView::drawLines(Rect area, const StepDiff *changes, const Context &context) {
  Panel panel("ir", area);
  const ir::Document &document = *shown->document;
  Rect text{area.left, area.top, area.right - scrollbarWidth(), area.bottom};
  Loaded<devices::Report> placed = context.model.devices(shown->step);
  DeviceMarks marks(placed.ready(), document, text);
  // Without this, each step would be wrapped anew when its devices become known.
  if (placed.working)
    text.cutRight(deviceMargin);
  else
    deviceMargin = area.right - scrollbarWidth() - text.right;
  if (std::exchange(wrapWidth, text.width()) != text.width())
    scroll.rows.place(place.line, place.offset);
  scroll.prepare(area, context);
  text.bottom = area.bottom;
  column.begin(text, context.preferences.wrapLines);

  auto code = [&](uint32_t line) -> CodeLine & {
    return column.line(line, [&] { return CodeLine(shown->shownLine(line)); });
  };
  auto messages = [&](uint32_t line) -> llvm::ArrayRef<const Diagnostic *> {
    auto found = diagnostics.find(line);
    if (found == diagnostics.end())
      return {};
    return found->second;
  };
  // The first line carries the margin above the text.
  auto margin = [](size_t line) { return line == 0 ? em(0.4f) : 0; };
  auto height = [&](size_t line) {
    return margin(line) + code(line).rowCount() * codeLineHeight() +
           messages(line).size() * rowHeight();
  };
  scroll.rows.draw(area, document.lineCount(), height, [&](size_t line, Rect row) {
    if (line == scroll.rows.firstRow() || line == column.cursorLine())
      place = {static_cast<uint32_t>(line), row.top - area.top, column.cursorLine()};
    row.cutTop(margin(line));
    links.mark(row, line);
    if (!messages(line).empty())
      fill(row, {roleOf(messages(line).front()->severity), 0.12f});
    Rect codeRow = row.cutTop(code(line).rowCount() * codeLineHeight());
    column.draw(codeRow, line, code(line), changes ? changeAt(changes->diff, line) : std::nullopt,
                /*tint=*/false);
    marks.draw(codeRow, line, code(line), column, context);
    for (const Diagnostic *diagnostic : messages(line))
      drawMessage(column.textArea(row.cutTop(rowHeight())), *diagnostic);
  });
  column.end("text");
  visited.try_emplace(shown->step, place);
}

} // namespace passlens::views
