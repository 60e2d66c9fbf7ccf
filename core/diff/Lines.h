// From linked ops to linked lines, and from those to rows.
#pragma once

#include "core/diff/Diff.h"

namespace passlens::diff {

/// What is known of each line of one side.
struct Lines {
  /// The line on the other side, or kNone.
  std::vector<uint32_t> partners;
  std::vector<Change> changes;
};

struct LinePairing {
  Lines before;
  Lines after;
};

LinePairing pairLines(const ir::Document &before, const ir::Document &after,
                      const Matching &matching, bool compareLocations);

std::vector<Row> arrangeRows(const LinePairing &lines);

/// The runs of changed rows.
std::vector<RowRange> findChanges(llvm::ArrayRef<Row> rows);

} // namespace passlens::diff
