#include "views/model/Results.h"

#include "core/ir/Folding.h"
#include "core/trace/Reading.h"
#include "views/Format.h"

namespace passlens::views {
namespace {

/// Lines longer than this are prepared in the background; others as they come into view.
constexpr size_t kLongLineBytes = 4096;
constexpr size_t kOverviewSlices = 1000;
constexpr size_t kListedMatches = 10000;

} // namespace

ParsedIr::ParsedIr(size_t step, ir::DocumentPtr parsed)
    : step(step), document(std::move(parsed)), symbols(*document) {
  for (uint32_t line = 0; line < document->lineCount(); ++line)
    if (llvm::StringRef text = document->line(line); text.size() > kLongLineBytes)
      longLines[line] = ir::foldLine(text);
}

std::string ParsedIr::shownLine(uint32_t line) const {
  auto found = longLines.find(line);
  return found != longLines.end() ? found->second : ir::foldLine(document->line(line));
}

llvm::Expected<ParsedIr> parseStep(const Step &step) {
  auto document = readDocument(step);
  if (!document)
    return document.takeError();
  return ParsedIr(step.index, std::move(*document));
}

StepDiff::StepDiff(size_t before, size_t after, diff::Diff compared)
    : steps{before, after}, diff(std::move(compared)), summary(diff.summary()),
      hunks(diff.hunks()) {
  llvm::ArrayRef<diff::Row> rows = diff.rows();
  for (diff::Side side : kSides) {
    std::vector<diff::Change> &slices = overview[indexOf(side)];
    slices.resize(std::min(rows.size(), kOverviewSlices));
    for (auto [index, row] : llvm::enumerate(rows)) {
      const diff::Cell &cell = row.on(side);
      diff::Change &slice = slices[index * slices.size() / rows.size()];
      slice = std::max(slice, cell.change);
      if (cell.line != ir::kNone && diff.document(side).line(cell.line).size() > kLongLineBytes)
        longLines[indexOf(side)][index] = diff.markedLine(index, side);
    }
  }
}

diff::MarkedLine StepDiff::shownLine(uint32_t row, diff::Side side) const {
  auto found = longLines[indexOf(side)].find(row);
  return found != longLines[indexOf(side)].end() ? found->second : diff.markedLine(row, side);
}

llvm::Expected<StepDiff> compareSteps(const Step &before, const Step &after) {
  auto changes = diffSteps(before, after);
  if (!changes)
    return changes.takeError();
  return StepDiff(before.index, after.index, std::move(*changes));
}

std::vector<EntryPoint> findEntryPoints(const ParsedIr &input) {
  const ir::Document &document = *input.document;
  std::vector<EntryPoint> functions;
  for (const ir::OutlineEntry &entry : input.symbols.outline()) {
    const ir::Op &op = document.ops[entry.op];
    bool topLevel = op.parent == ir::kNone || document.ops[op.parent].parent == ir::kNone;
    llvm::StringRef keywords = document.text(op.text).split('@').first;
    if (!topLevel || !op.name.ends_with(".func") || op.firstRegion == ir::kNone ||
        keywords.contains(" private ") || keywords.contains(" nested "))
      continue;
    EntryPoint &function = functions.emplace_back(EntryPoint{formatSymbol(entry.name)});
    for (ir::RefId id : document.refsOf(entry.op))
      if (const ir::Ref &ref = document.refs[id]; ref.kind == ir::RefKind::ValueDefinition)
        function.arguments.push_back(
            {document.text(ref.text).str(), document.argumentType(ref.target).str()});
  }
  return functions;
}

TextMatches findText(const ir::Document &document, llvm::StringRef text) {
  constexpr size_t kLead = 40, kExcerpt = 200;
  TextMatches matches;
  for (size_t at = document.text().find(text); at != llvm::StringRef::npos && !text.empty();) {
    uint32_t line = document.lineAt(at);
    ir::Span span = document.lineSpan(line);
    if (++matches.total <= kListedMatches) {
      size_t from = at - std::min(at - span.begin, kLead);
      llvm::StringRef excerpt = document.text({from, std::min(span.end, from + kExcerpt)}).ltrim();
      matches.lines.push_back({line, (from > span.begin ? "…" : "") + excerpt.str()});
    }
    at = document.text().find(text, span.end + 1);
  }
  return matches;
}

} // namespace passlens::views
