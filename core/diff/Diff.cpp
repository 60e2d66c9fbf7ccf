#include "core/diff/Diff.h"

#include "core/diff/LineTokens.h"
#include "core/diff/Lines.h"
#include "core/diff/SideBySide.h"
#include "core/ir/Folding.h"
#include "core/ir/SymbolTable.h"

#include "llvm/ADT/DenseMap.h"
#include "llvm/ADT/STLExtras.h"

namespace passlens::diff {
namespace {

using ir::kNone;

Side opposite(Side side) { return side == Side::Before ? Side::After : Side::Before; }

/// The lines [begin, end) of an op, as a span of line numbers.
ir::Span linesOf(const ir::Document &document, ir::OpId op) {
  return op == kNone ? ir::Span{}
                     : ir::Span{document.ops[op].firstLine, document.ops[op].lastLine + size_t{1}};
}

} // namespace

Diff::Diff(ir::DocumentPtr before, ir::DocumentPtr after, const MatchOptions &options)
    : before(std::move(before)), after(std::move(after)) {
  compare(options);
}

Diff::Diff(UnitText left, UnitText right, const MatchOptions &options) {
  llvm::DenseMap<uint64_t, int64_t> surplus;
  for (const ir::Unit &unit : left.units)
    ++surplus[unit.hash >> 1];
  for (const ir::Unit &unit : right.units)
    --surplus[unit.hash >> 1];
  auto read = [&](UnitText &snapshot) {
    // A unit's hash leaves out its locations.
    llvm::erase_if(snapshot.units, [&](const ir::Unit &unit) {
      return options.compareLocations || surplus.lookup(unit.hash >> 1) != 0;
    });
    return ir::Document::read(std::move(snapshot.text), snapshot.units);
  };
  constexpr size_t kTypicalOpBytes = 50;
  sideBySide(
      left.text.size() / kTypicalOpBytes, [&] { before = read(left); },
      [&] { after = read(right); });
  // The skipped units may share a distinct attribute with the others.
  if ((before->hasDistincts || after->hasDistincts) && !left.units.empty())
    for (ir::DocumentPtr *document : {&before, &after})
      *document = ir::Document::read((*document)->text().str());
  compare(options);
}

void Diff::compare(const MatchOptions &options) {
  compareLocations = options.compareLocations;
  links = matchOps(*before, *after, options);
  sideBySide(
      before->ops.size(), [&] { summarize({0, before->lineCount()}, {0, after->lineCount()}); },
      [&] {
        LinePairing lines = pairLines(*before, *after, links, compareLocations);
        alignedRows = arrangeRows(lines);
        changedRuns = findChanges(alignedRows);
        beforePartners = std::move(lines.before.partners);
        afterPartners = std::move(lines.after.partners);
      });
}

llvm::Error Diff::restrictToSymbol(llvm::StringRef path) {
  ir::SymbolTable afterSymbols(*after);
  std::vector<ir::OpId> left = ir::SymbolTable(*before).find(path);
  std::vector<ir::OpId> right = afterSymbols.find(path);
  if (left.empty() && right.empty())
    return afterSymbols.require(path).takeError();
  // An export and its function can share a name: the one with most in it is meant.
  auto largest = [](const ir::Document &document, llvm::ArrayRef<ir::OpId> ops) {
    return ops.empty() ? kNone : *llvm::max_element(ops, [&](ir::OpId a, ir::OpId b) {
      return document.ops[a].text.size() < document.ops[b].text.size();
    });
  };
  ir::OpId b = largest(*after, right);
  ir::OpId a = b == kNone ? kNone : links.after.ops[b].partner;
  if (a == kNone)
    a = largest(*before, left);
  if (b == kNone)
    b = links.before.ops[a].partner;

  ir::Span beforeScope = linesOf(*before, a);
  ir::Span afterScope = linesOf(*after, b);
  for (Row &row : alignedRows) {
    if (!beforeScope.contains(row.before.line))
      row.before = {};
    if (!afterScope.contains(row.after.line))
      row.after = {};
  }
  llvm::erase_if(alignedRows, [](const Row &row) {
    return row.before.line == kNone && row.after.line == kNone;
  });
  changedRuns = findChanges(alignedRows);
  summarize(beforeScope, afterScope);
  return llvm::Error::success();
}

std::vector<RowRange> Diff::hunks(uint32_t context) const {
  std::vector<RowRange> merged;
  for (RowRange run : changedRuns) {
    run.begin -= std::min(run.begin, context);
    run.end += std::min<uint32_t>(alignedRows.size() - run.end, context);
    if (!merged.empty() && run.begin <= merged.back().end)
      merged.back().end = run.end;
    else
      merged.push_back(run);
  }
  return merged;
}

MarkedLine Diff::markedLine(uint32_t row, Side side) const {
  Cell cell = alignedRows[row].on(side);
  if (cell.line == kNone)
    return {};
  auto tokensOf = [&](Side of, uint32_t line) {
    return readLineTokens(document(of), of == Side::Before ? links.before : links.after, line,
                          compareLocations);
  };
  MarkedLine marked;
  llvm::StringRef text = document(side).line(cell.line);
  uint32_t partner = partnerLine(side, cell.line);
  if (cell.change >= Change::Modified && partner != kNone)
    marked.changed =
        changedSpans(text, tokensOf(side, cell.line), document(opposite(side)).line(partner),
                     tokensOf(opposite(side), partner));
  marked.text = ir::foldLine(text, marked.changed);
  return marked;
}

uint32_t Diff::rowOf(Side side, uint32_t line) const {
  // A binary search in which a blank cell stands for the next line of its side.
  uint32_t low = 0;
  uint32_t high = alignedRows.size();
  uint32_t found = high == 0 ? 0 : high - 1;
  while (low < high) {
    uint32_t middle = low + (high - low) / 2;
    uint32_t probe = middle;
    while (probe < high && alignedRows[probe].on(side).line == kNone)
      ++probe;
    if (probe < high && alignedRows[probe].on(side).line < line) {
      low = probe + 1;
      continue;
    }
    found = probe < high ? probe : found;
    high = middle;
  }
  return found;
}

uint32_t Diff::partnerLine(Side from, uint32_t line) const {
  const std::vector<uint32_t> &partners = from == Side::Before ? beforePartners : afterPartners;
  return line < partners.size() ? partners[line] : kNone;
}

uint32_t Diff::followLine(Side from, uint32_t line) const {
  if (uint32_t partner = partnerLine(from, line); partner != kNone)
    return partner;
  uint32_t row = rowOf(from, line);
  for (uint32_t distance = 0; distance < alignedRows.size(); ++distance)
    for (uint32_t near : {row + distance, row - distance})
      if (near < alignedRows.size() && alignedRows[near].on(opposite(from)).line != kNone)
        return alignedRows[near].on(opposite(from)).line;
  return 0;
}

} // namespace passlens::diff
