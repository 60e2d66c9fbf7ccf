#include "views/code/CodeLinks.h"

#include "core/ir/ValueTypes.h"
#include "views/Marks.h"

namespace passlens::views {

using namespace ui;

namespace {

constexpr std::chrono::milliseconds kRest{300};
constexpr size_t kExplainedBytes = 500;

std::string describe(const ParsedIr &source, const ir::Name &name) {
  std::string text = name.spelling;
  if (name.kind == ir::RefKind::ValueUse)
    if (std::string type = ir::typeOf(*source.document, name.target, name.element); !type.empty())
      text += " : " + type;
  std::string definition = source.shownLine(name.line);
  text += llvm::formatv("\nLine {0}: {1}", name.line + 1, llvm::StringRef(definition).ltrim());
  return text.size() > kExplainedBytes ? text.substr(0, kExplainedBytes) + "…" : text;
}

} // namespace

Loaded<history::Whereabouts> CodeLinks::locate(size_t step, diff::Side side,
                                               const Context &context) {
  locatedStep = step;
  features.assign(context.features.begin(), context.features.end());
  Loaded<history::Whereabouts> found;
  if (context.selection.op && step < context.model.steps().size())
    found = context.model.whereabouts(*context.selection.op, step, side);
  if (found.working)
    keepAnimating();
  picked = found.working ? nullptr : found.value;
  return found;
}

void CodeLinks::mark(Rect row, uint32_t line) const {
  bool isLit = picked && (picked->line == line || llvm::binary_search(picked->descendants, line));
  if (isLit)
    fill(row, {Role::Accent, picked->line == line ? 0.2f : 0.11f});
  std::vector<Mark> marks;
  for (Feature *feature : features)
    feature->markLine(locatedStep, line, marks);
  Rect margin = Rect::sized(row.left + em(0.1f), row.top, em(1.1f), codeLineHeight());
  drawMarks(marks, {"mark", line}, !marks.empty() && mouseOver(margin), margin, Align::Left);
  if (isLit && margin.width() > 0)
    text(margin.inset(em(0.1f), 0), "»", {Role::Accent, Font::Code});
}

void CodeLinks::react(const CodeColumn &column, size_t step, const Context &context) {
  const std::optional<CodeColumn::Word> &pointed = column.pointedWord();
  std::optional<CodeColumn::Word> atCursor = column.cursorWord();
  if (column.wasClicked() && pointed && controlHeld())
    pending = {Command::GoToDefinition, step, *pointed};
  else if (atCursor && (column.wasClicked() || (context.got(Command::ShowOpHistory) &&
                                                !(picked && picked->line == atCursor->line))))
    context.request(PickOp{{step, atCursor->line}});
  for (Command command : {Command::GoToDefinition, Command::FindUses})
    if (atCursor && context.got(command))
      pending = {command, step, *atCursor};

  if (pending)
    pursue(context);
  else if (pointed && !pointed->text.empty())
    explain(*pointed, step, context);
  else
    hovered.reset();
}

void CodeLinks::pursue(const Context &context) {
  Loaded<ParsedIr> source = context.model.ir(pending->step);
  if (source.working)
    return keepAnimating();
  Pending asked = *std::exchange(pending, std::nullopt);
  if (!source.value)
    return;
  auto find = [&](llvm::StringRef token) {
    return ir::findName(*source.value->document, source.value->symbols, asked.word.line, token);
  };
  std::optional<ir::Name> name = find(asked.word.text);
  if (!name && asked.command == Command::FindUses)
    name = find("");
  if (!name)
    return context.request(Notice{"This step defines no name like that at the cursor"});
  // On a definition, the uses are all that is left to go to.
  if (asked.command == Command::FindUses || name->line == asked.word.line)
    context.request(PickName{source.value, *name});
  else
    context.request(
        GoToLine{context.model.stepShowing(asked.step, context.selection.step), name->line});
}

void CodeLinks::explain(const CodeColumn::Word &word, size_t step, const Context &context) {
  if (std::exchange(hovered, std::pair(step, word)) != hovered) {
    hoveredSince = Clock::now();
    explanation.reset();
  }
  if (Clock::now() - hoveredSince < kRest)
    return keepAnimating();
  Loaded<ParsedIr> source = context.model.ir(step);
  if (source.working)
    return keepAnimating();
  const ParsedIr *parsed = source.ready();
  if (!parsed || word.line >= parsed->document->lineCount())
    return;
  if (!explanation) {
    auto name = ir::findName(*parsed->document, parsed->symbols, word.line, word.text);
    explanation = name ? describe(*parsed, *name) : "";
  }
  std::string tip = *explanation;
  for (Feature *feature : context.features)
    addParagraph(tip, feature->explainWord(*parsed, word.line, word.text));
  tooltip(tip);
}

} // namespace passlens::views
