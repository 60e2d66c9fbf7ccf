#include "views/code/FoldedRows.h"

#include "llvm/ADT/STLExtras.h"

namespace passlens::views {

FoldedRows::FoldedRows(const diff::Diff &diff, llvm::ArrayRef<diff::RowRange> hunks, bool unified) {
  constexpr uint32_t kShortestFold = 4;
  uint32_t next = 0;
  auto extendTo = [&](uint32_t end, bool fold) {
    if (end > next)
      runs.push_back({{next, end}, fold && end - next >= kShortestFold});
    next = end;
  };
  llvm::ArrayRef<diff::RowRange> changes = diff.changes();
  for (diff::RowRange hunk : hunks) {
    extendTo(hunk.begin, true);
    for (; unified && !changes.empty() && changes.front().end <= hunk.end;
         changes = changes.drop_front()) {
      extendTo(changes.front().begin, false);
      addUnified(diff, changes.front());
      next = changes.front().end;
    }
    extendTo(hunk.end, false);
  }
  extendTo(diff.rows().size(), true);
  number();
}

void FoldedRows::addUnified(const diff::Diff &diff, diff::RowRange change) {
  for (diff::Side side : {diff::Side::Before, diff::Side::After})
    for (uint32_t row = change.begin; row < change.end; ++row) {
      if (diff.rows()[row].on(side).line == ir::kNone)
        continue;
      if (!runs.empty() && runs.back().only == side && runs.back().reach == change.end &&
          runs.back().rows.end == row)
        ++runs.back().rows.end;
      else
        runs.push_back({{row, row + 1}, false, side, change.end});
    }
}

void FoldedRows::number() {
  positions = 0;
  for (Run &run : runs) {
    run.position = positions;
    positions += run.folded ? 1 : run.rows.end - run.rows.begin;
  }
}

size_t FoldedRows::runAt(size_t position) const {
  return llvm::partition_point(runs, [&](const Run &run) { return run.position <= position; }) -
         runs.begin() - 1;
}

FoldedRows::Item FoldedRows::at(size_t position) const {
  const Run &run = runs[runAt(position)];
  auto row = static_cast<uint32_t>(run.rows.begin + position - run.position);
  return {run.folded ? run.rows : diff::RowRange{row, row + 1}, run.only};
}

size_t FoldedRows::positionOf(uint32_t row) const {
  auto run = llvm::partition_point(runs, [&](const Run &r) { return r.reach <= row; });
  run = std::find_if(run, runs.end(), [&](const Run &r) { return r.rows.end > row; });
  if (run == runs.end())
    return positions;
  return run->position + (run->folded ? 0 : row - std::min(row, run->rows.begin));
}

void FoldedRows::unfoldAll() {
  for (Run &run : runs)
    run.folded = false;
  number();
}

void FoldedRows::unfold(size_t position) {
  runs[runAt(position)].folded = false;
  number();
}

} // namespace passlens::views
