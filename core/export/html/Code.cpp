#include "core/export/html/Code.h"

#include "core/ir/Folding.h"
#include "core/support/Text.h"
#include "core/support/Utf8.h"

#include "llvm/Support/xxhash.h"

#include <nlohmann/json.hpp>

namespace passlens::html {
namespace {

using diff::Side;
using nlohmann::json;

/// An index of `COLOURS` in code.js.
char colourOf(ir::TokenKind kind) {
  using enum ir::TokenKind;
  static constexpr std::array kColoured = {OpName, Value,  Type,      Symbol, Block,
                                           Number, String, Attribute, Word,   Comment};
  kind = kind == AttributeName ? Word : kind == Location ? Comment : kind;
  return std::ranges::find(kColoured, kind) - kColoured.begin();
}

/// A piece ends where a line's own text says, so that an insertion leaves the other pieces alone.
bool endsPiece(llvm::StringRef line, uint32_t length) {
  constexpr uint32_t kShortest = 6, kSpacing = 12, kLongest = 96;
  return length >= kLongest || (length >= kShortest && llvm::xxh3_64bits(line) % kSpacing == 0);
}

/// As JavaScript counts it, in UTF-16.
size_t shownLength(llvm::StringRef text) {
  size_t units = 0;
  for (unsigned char c : terminalSafe(text))
    units += !isContinuation(char(c)) + (c >= 0xF0);
  return units;
}

/// 0 for a blank cell, and else 1 more than its change.
int codeOf(diff::Cell cell) {
  return cell.line == ir::kNone ? 0 : static_cast<int>(cell.change) + 1;
}

/// Each side's lines come once and in order, so runs of alike rows need no numbers.
json describeRows(llvm::ArrayRef<diff::Row> rows) {
  json runs = json::array();
  auto codesOf = [](const diff::Row &row) {
    return std::pair(codeOf(row.before), codeOf(row.after));
  };
  while (!rows.empty()) {
    auto codes = codesOf(rows.front());
    size_t count =
        rows.take_while([&](const diff::Row &row) { return codesOf(row) == codes; }).size();
    runs.push_back({codes.first, codes.second, count});
    rows = rows.drop_front(count);
  }
  return runs;
}

/// Adds `[line, [gap, length, ...]]`, and the text if it is folded otherwise than without marks.
void addMarks(const diff::Diff &diff, uint32_t row, Side side, json &marks) {
  diff::Cell cell = diff.rows()[row].on(side);
  if (cell.change < diff::Change::Modified || diff.partnerLine(side, cell.line) == ir::kNone)
    return;
  diff::MarkedLine marked = diff.markedLine(row, side);
  if (marked.changed.empty())
    return;
  json spans = json::array();
  llvm::StringRef text = marked.text;
  size_t done = 0;
  for (ir::Span span : marked.changed) {
    spans.push_back(shownLength(text.slice(done, span.begin)));
    spans.push_back(shownLength(span.in(text)));
    done = span.end;
  }
  marks.push_back({cell.line, std::move(spans)});
  if (text != diff.document(side).line(cell.line))
    marks.back().push_back(colourLine(text));
}

json describeRanges(llvm::ArrayRef<diff::RowRange> ranges) {
  json list = json::array();
  for (diff::RowRange range : ranges)
    list.push_back({range.begin, range.end});
  return list;
}

} // namespace

std::string colourLine(llvm::StringRef line) {
  std::string coloured;
  size_t done = 0;
  char current = colourOf(ir::TokenKind::Punctuation);
  for (ir::Token token : ir::highlightLine(line)) {
    char colour = colourOf(token.kind);
    // A mark must not split a character.
    if (colour == current || isContinuation(line[token.span.begin]))
      continue;
    coloured += terminalSafe(line.slice(std::exchange(done, token.span.begin), token.span.begin));
    coloured += {'\xC2', static_cast<char>(0x80 + colour)};
    current = colour;
  }
  return coloured += terminalSafe(line.substr(done));
}

json addText(const ir::Document &document, Pool &pool) {
  std::vector<uint32_t> runs;
  for (uint32_t first = 0, last = 0; last < document.lineCount(); ++last) {
    if (last + 1 < document.lineCount() && !endsPiece(document.line(last), last + 1 - first))
      continue;
    ir::Span text{document.lineSpan(first).begin, document.lineSpan(last).end};
    uint32_t piece = pool.addMadeFrom(document.text(text), [&] {
      std::string lines = colourLine(ir::foldLine(document.line(first)));
      for (uint32_t line = first + 1; line <= last; ++line)
        (lines += '\n') += colourLine(ir::foldLine(document.line(line)));
      return lines;
    });
    if (!runs.empty() && runs.end()[-2] + runs.back() == piece)
      ++runs.back();
    else
      runs.insert(runs.end(), {piece, 1});
    first = last + 1;
  }
  return runs;
}

json describeDiff(const diff::Diff &diff) {
  json before = json::array(), after = json::array();
  for (diff::RowRange run : diff.changes())
    for (uint32_t row = run.begin; row < run.end; ++row) {
      addMarks(diff, row, Side::Before, before);
      addMarks(diff, row, Side::After, after);
    }
  const diff::Counts &counts = diff.counts();
  return {{"summary", terminalSafe(diff.summary())},
          {"counts",
           {{"added", counts.added},
            {"removed", counts.removed},
            {"modified", counts.modified},
            {"moved", counts.moved}}},
          {"rows", describeRows(diff.rows())},
          {"changes", describeRanges(diff.changes())},
          {"hunks", describeRanges(diff.hunks())},
          {"marks", json::array({std::move(before), std::move(after)})}};
}

} // namespace passlens::html
