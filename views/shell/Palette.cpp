#include "views/shell/Palette.h"

#include "core/graph/Structure.h"
#include "views/Format.h"
#include "views/ui/Overlays.h"
#include "views/ui/TextField.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/Path.h"

namespace passlens::views {

using namespace ui;

namespace {

/// The graph stays in front for a line in a function.
Request showLine(uint32_t line, const Context &source) {
  size_t step = source.selection.step;
  const ParsedIr *parsed =
      source.selection.shows(Command::ShowGraph) ? source.model.ir(step).ready() : nullptr;
  ir::OpId op =
      parsed && line < parsed->document->lineCount() ? parsed->document->opAtLine(line) : ir::kNone;
  const ir::OutlineEntry *around = op == ir::kNone ? nullptr : parsed->symbols.entryAround(op);
  if (around && graph::isFunction(*parsed->document, around->op))
    return SelectLine{step, line};
  return GoToLine{step, line};
}

} // namespace

void Palette::offer(llvm::StringRef words, Item item) {
  std::string searched = item.label + " " + item.note;
  if (llvm::all_of(llvm::split(words, ' '), [&](llvm::StringRef word) {
        return llvm::StringRef(searched).contains_insensitive(word);
      }))
    items.push_back(std::move(item));
}

void Palette::offerCommandsAndFiles(const Actions &actions) {
  for (const CommandInfo &entry : commands())
    if (!entry.menu.empty() && entry.command != Command::Palette && actions.enabled(entry.command))
      offer(query, {entry.icon, entry.label.str(), entry.tip.str(), entry.key, entry.command});
  for (const std::string &file : suggestions.recentFiles)
    offer(query,
          {Icon::File, llvm::sys::path::filename(file).str(), "Recent file", "", OpenFile{file}});
  for (const Sample &sample : suggestions.samples)
    offer(query, {Icon::CodeFile, llvm::sys::path::filename(sample.path).str(), "Sample", "",
                  OpenFile{sample.path}});
}

void Palette::offerSteps(llvm::StringRef words, const Model &model) {
  for (size_t step = 0; step < (model.hasStepsLeft() ? model.stepCount() : model.steps().size());
       ++step) {
    const PassInfo &pass = model.pass(step);
    std::string note = "Step " + std::to_string(step);
    if (std::string phase = model.phase(step); !phase.empty())
      note += " · " + phase;
    // Those who have read the log know a pass by the class in its headers.
    if (model.isLog() && !pass.name.empty() && pass.name != pass.label())
      note += " · " + pass.name;
    offer(words, {Icon::List, pass.label(), note, "", GoToStep{step}});
  }
}

void Palette::offerSymbols(llvm::StringRef words, const Context &source, bool forHistory) {
  Loaded<ParsedIr> parsed = source.model.ir(source.selection.step);
  if (parsed.working)
    answered.reset();
  if (!parsed.ready())
    return;
  for (const ir::OutlineEntry &entry : parsed.value->symbols.outline()) {
    const ir::Op &op = parsed.value->document->ops[entry.op];
    std::string path = parsed.value->symbols.pathOf(entry);
    if (forHistory && op.symbol.empty())
      continue;
    if (forHistory)
      offer(words, {Icon::Cube, formatSymbol(path), op.name.str(), "", ShowHistory{path}});
    else if (!source.selection.shows(Command::ShowGraph))
      offer(words, {Icon::Cube, formatSymbol(path), op.name.str(), "",
                    GoToLine{source.selection.step, op.firstLine}});
    else if (op.firstRegion != ir::kNone && (op.name.ends_with("func") || op.symbol.empty()))
      offer(words, {Icon::Graph, formatSymbol(path), op.name.str(), "", PickSymbol{path}});
  }
}

void Palette::offerLine(llvm::StringRef number, const Context &source) {
  size_t count = source.step().lineCount;
  footer = "Type a line from 1 to " + formatCount(count);
  if (uint32_t line = 0; !number.trim().getAsInteger(10, line) && line >= 1 && line <= count)
    items.push_back(
        {Icon::Code, "Go to line " + formatCount(line), "", "", showLine(line - 1, source)});
}

void Palette::offerText(llvm::StringRef text, const Context &source) {
  footer = "Type the text to find in this step's IR";
  if (text.empty())
    return;
  Loaded<TextMatches> matches = source.model.matches(source.selection.step, text.str());
  if (matches.working)
    answered.reset();
  if (!matches.value)
    return;
  for (const TextMatches::Line &match : matches.value->lines)
    items.push_back({Icon::Code, match.excerpt, "Line " + formatCount(match.line + 1), "",
                     showLine(match.line, source)});
  footer = "Found in " + formatCount(matches.value->total, "line");
  if (items.size() < matches.value->total)
    footer += "; the first " + formatCount(items.size()) + " are listed";
}

void Palette::offerMatchingSteps(llvm::StringRef pattern, const Model &model) {
  footer = "Type a regular expression to find in all steps";
  if (pattern.empty())
    return;
  Loaded<SearchResult> found = model.matchesInSteps(pattern.str());
  if (found.working)
    answered.reset();
  if (!found.ready()) {
    footer = found.working ? "Searching…" : found.error;
    return;
  }
  for (const MatchChange &change : found.value->changes) {
    std::string what = change.appears() ? "Appears in " + formatCount(change.after, "line")
                       : change.vanishes()
                           ? "Vanishes"
                           : formatCount(change.before) + " → " + formatCount(change.after, "line");
    items.push_back(
        {change.after > change.before ? Icon::Up : Icon::Down,
         llvm::formatv("{0} at step {1}, {2}", what, change.step, model.pass(change.step).label()),
         change.excerpt, "",
         change.after > change.before ? Request(GoToLine{change.step, change.line})
                                      : GoToStep{change.step}});
  }
  footer = "Searched " + formatCount(model.steps().size(), "step");
  if (const MatchChange *first = found.value->firstAppearance()) {
    const MatchChange *last = found.value->lastVanishing();
    footer = llvm::formatv("First appears at step {0}; {1} at step {2}", first->step,
                           last ? "last vanishes" : "still there",
                           last ? last->step : model.steps().size() - 1);
  }
}

void Palette::search(const DialogContext &context) {
  answered = query;
  items.clear();
  highlighted = 0;
  scroll.place(0);
  footer = context.source ? "Start with  #  for a pass,  @  for a symbol,  :  for a line,  /  for "
                            "text, or  ?  to search all steps"
                          : "";
  char mode = context.source && !query.empty() ? query.front() : ' ';
  llvm::StringRef rest = llvm::StringRef(query).substr(1), words = rest;
  if (mode == kLine)
    return offerLine(rest, *context.source);
  if (mode == kText)
    return offerText(rest, *context.source);
  if (mode == kAllSteps)
    return offerMatchingSteps(rest, context.source->model);
  if (mode == kSymbols || mode == kHistory) {
    offerSymbols(rest, *context.source, mode == kHistory);
  } else if (mode == kSteps) {
    offerSteps(rest, context.source->model);
  } else {
    words = query;
    offerCommandsAndFiles(context);
    if (context.source)
      offerSteps(query, context.source->model);
  }
  // The closer a label is to the query, the earlier it comes.
  std::array<std::vector<Item>, 4> ranks;
  for (Item &item : std::exchange(items, {})) {
    llvm::StringRef label = item.label;
    ranks[!label.equals_insensitive(words) + !label.starts_with_insensitive(words) +
          !label.contains_insensitive(words)]
        .push_back(std::move(item));
  }
  for (std::vector<Item> &rank : ranks)
    std::ranges::move(rank, std::back_inserter(items));
}

std::optional<size_t> Palette::drawItems(Rect area) {
  if (items.empty() && answered)
    text(area.cutTop(em(3)), "Nothing matches", {Role::Faint, Font::Body, Align::Center});
  std::optional<size_t> clicked;
  scroll.draw(area, items.size(), em(1.7f), [&](size_t index, Rect row) {
    const Item &item = items[index];
    row = row.inset(em(0.6f), 0);
    if (listRow({"item", index}, row, highlighted == index).clicked)
      clicked = index;
    row = row.inset(em(0.5f), 0);
    icon(row.cutLeft(em(1)), item.icon, Role::Weak);
    row.cutLeft(em(0.6f));
    if (!item.key.empty())
      keyCap(row, item.key, Align::Right);
    Rect label = row.cutLeft(
        std::min(textWidth(item.label), row.width() - std::min(em(7), textWidth(item.note))));
    text(label, item.label);
    row.cutLeft(em(0.7f));
    text(row, item.note, {Role::Faint, Font::Small});
  });
  return clicked;
}

bool Palette::draw(const DialogContext &context) {
  std::optional<size_t> chosen;
  bool dismissed = modal(em(42), em(27), [&](Rect card) {
    TextField{"Type a command, a pass or a file", Font::Body, true}.draw(
        "query", card.cutTop(em(2.9f)).inset(em(0.6f), 0), query);
    if (answered != query)
      search(context);
    if (!answered)
      keepAnimating();
    moveHighlight(context.key, highlighted, items.size(), scroll);
    text(card.cutBottom(em(1.9f)).inset(em(1.1f), 0), footer, {Role::Faint, Font::Small});
    chosen = drawItems(card);
  });
  accepting |= context.key == "Enter";
  if (answered && std::exchange(accepting, false) && !items.empty())
    chosen = highlighted;
  if (chosen)
    context.request(items[*chosen].request);
  return !chosen && !dismissed;
}

} // namespace passlens::views
