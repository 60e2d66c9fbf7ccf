// How the rows of a diff are put on screen: folded or open, in two columns or one.
#pragma once

#include "core/diff/Diff.h"

#include <optional>
#include <vector>

namespace passlens::views {

/// A "position" counts what is shown from the top: each open row, and each fold as one.
class FoldedRows {
public:
  struct Item {
    /// One row, or several if they are folded.
    diff::RowRange rows;
    /// In one column, a change shows its old lines and then its new ones.
    std::optional<diff::Side> only;

    bool folded() const { return rows.end - rows.begin > 1; }
  };

  FoldedRows() = default;
  /// Folds the rows outside `hunks`, except for runs too short to be worth it.
  FoldedRows(const diff::Diff &diff, llvm::ArrayRef<diff::RowRange> hunks, bool unified);

  size_t size() const { return positions; }
  Item at(size_t position) const;
  size_t positionOf(uint32_t row) const;
  void unfold(size_t position);
  void unfoldAll();

private:
  struct Run {
    diff::RowRange rows;
    bool folded = false;
    std::optional<diff::Side> only;
    /// The end of the change that it is part of, or else its own. This never decreases.
    uint32_t reach = rows.end;
    size_t position = 0;
  };

  void addUnified(const diff::Diff &diff, diff::RowRange change);
  size_t runAt(size_t position) const;
  void number();

  std::vector<Run> runs;
  size_t positions = 0;
};

} // namespace passlens::views
