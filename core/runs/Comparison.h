// Two runs side by side: which step of one is which of the other, and where they part.
#pragma once

#include "core/diff/Diff.h"
#include "core/trace/Trace.h"

#include <stop_token>

namespace passlens {

struct AlignedStep {
  /// The step at which each run stands.
  size_t left = 0, right = 0;
  /// A run that lacks this row's pass stays where it was.
  bool leftRuns = true, rightRuns = true;
  /// Whether both then have the same IR, up to names, and the same status.
  bool same = true;
};

struct Comparison {
  /// Each step of each run is run by one row, in order, as far as a run that `isUnfinished` has
  /// got.
  std::vector<AlignedStep> rows;
  /// The first row that is not `same`.
  std::optional<size_t> firstDifference;
  bool isUnfinished = false;
};

llvm::Expected<Comparison> compareRuns(const TraceView &left, const TraceView &right,
                                       const std::stop_token &stop = {});

/// Steps of different runs. Where a log shows only some top-level ops, only those are compared.
llvm::Expected<diff::Diff> diffAcrossRuns(const Step &left, const Step &right);

/// The row's pass, or both if they differ in name or options: "cse", "cse | canonicalize".
std::string nameRow(const AlignedStep &row, const TraceView &left, const TraceView &right);

} // namespace passlens
