// The difference between two snapshots, arranged for a viewer. Lines and rows count from 0.
#pragma once

#include "core/diff/Matching.h"

#include "llvm/Support/Error.h"

namespace passlens::diff {

enum class Side : uint8_t { Before, After };
enum class Change : uint8_t { None, Moved, Modified, Removed, Added };

struct Cell {
  /// kNone where this side of the row is blank.
  uint32_t line = ir::kNone;
  Change change = Change::None;
};

/// Each side's lines appear once and in order. Unchanged lines can differ in their value names.
struct Row {
  Cell before;
  Cell after;

  const Cell &on(Side side) const { return side == Side::Before ? before : after; }
  bool changed() const { return before.change != Change::None || after.change != Change::None; }
};

/// The rows [begin, end).
struct RowRange {
  uint32_t begin = 0;
  uint32_t end = 0;
};

/// A line with huge constants folded, and the tokens in it that changed.
struct MarkedLine {
  std::string text;
  std::vector<ir::Span> changed;
};

/// Numbers of ops. An op that both moved and changed is in both counts.
struct Counts {
  uint32_t added = 0;
  uint32_t removed = 0;
  uint32_t modified = 0;
  uint32_t moved = 0;

  uint32_t total() const { return added + removed + modified + moved; }
  bool operator==(const Counts &) const = default;
};

struct NameCounts {
  std::string name;
  Counts counts;
};

/// A snapshot as the trace has it.
struct UnitText {
  std::string text;
  /// Sorted and disjoint. They need not cover the text.
  std::vector<ir::Unit> units;
};

/// Immutable once made, so threads can share it.
class Diff {
public:
  Diff(ir::DocumentPtr before, ir::DocumentPtr after, const MatchOptions &options = {});
  /// Units whose hash is on both sides are neither read nor compared. They still have their rows.
  Diff(UnitText before, UnitText after, const MatchOptions &options = {});

  /// Keeps only the rows and counts of one symbol, which must be on at least one side. A symbol
  /// inside a unit that was not read cannot be found.
  llvm::Error restrictToSymbol(llvm::StringRef path);

  const ir::Document &document(Side side) const { return side == Side::Before ? *before : *after; }
  const Matching &matching() const { return links; }

  bool empty() const { return changedRuns.empty(); }
  const Counts &counts() const { return totals; }
  /// The most affected names first.
  llvm::ArrayRef<NameCounts> countsByName() const { return byName; }
  /// Such as "12 tensor.extract_slice → 9 flow.tensor.slice; 2 modified", or "no change".
  std::string summary() const;

  llvm::ArrayRef<Row> rows() const { return alignedRows; }
  /// The runs of changed rows, for next and previous change and the overview strip.
  llvm::ArrayRef<RowRange> changes() const { return changedRuns; }
  /// The changes with `context` rows around them, merged. The rows between hunks can be folded.
  std::vector<RowRange> hunks(uint32_t context = 3) const;
  /// Computed when asked, so call it for visible rows only. Empty for a blank cell.
  MarkedLine markedLine(uint32_t row, Side side) const;

  /// The row that shows a line, or else the next one.
  uint32_t rowOf(Side side, uint32_t line) const;
  /// The line on the other side that holds the same thing, moved or not; or kNone.
  uint32_t partnerLine(Side from, uint32_t line) const;
  /// The partner line, or else the nearest line on the other side: for scrolling and selection.
  uint32_t followLine(Side from, uint32_t line) const;

private:
  void compare(const MatchOptions &options);
  void summarize(ir::Span beforeScope, ir::Span afterScope);

  ir::DocumentPtr before;
  ir::DocumentPtr after;
  Matching links;
  bool compareLocations = false;
  std::vector<uint32_t> beforePartners;
  std::vector<uint32_t> afterPartners;
  std::vector<Row> alignedRows;
  std::vector<RowRange> changedRuns;
  Counts totals;
  std::vector<NameCounts> byName;
};

} // namespace passlens::diff
