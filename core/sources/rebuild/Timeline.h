// The passes that ran on one op, or on several side by side, and what they did.
#pragma once

#include "core/sources/log/Compare.h"

#include <vector>

namespace passlens::logs {

/// One run of a pass. A log has millions, hence the bit fields.
struct Event {
  static constexpr uint32_t kMaxPasses = 1 << 19, kMaxNestings = 1 << 8;

  /// Indices into a PassTable.
  uint32_t pass : 19;
  uint32_t nesting : 8;
  bool changed : 1;
  bool failed : 1;
  bool crashed : 1;
  /// It has had a Before dump, and no After dump.
  bool open : 1;
  /// It has been superseded by a later event.
  bool dropped : 1;
};

/// From an event on, `piece` stands in the place of a slot.
struct Change {
  Piece piece;
  uint32_t slot;
  uint32_t event;
  /// How many lines the module gains.
  int64_t lines;
};

enum class RemarkKind : uint8_t {
  /// For these two the text is what was printed; for the others it is an op, if anything.
  Output,
  StrayLine,
  Cut,
  CutAtStart,
  CutAtEnd,
  Unreadable,
  Wrapped,
  Ambiguous,
  Unplaced,
  NoEarlierDump,
  FirstWholeModule,
  NoResult,
  PartialResult,
  MixedResult,
  UnsureOrder,
  UnsureRun,
  FinalModule,
  NewCompilation,
  FailedOn,
};

struct Remark {
  uint32_t event;
  RemarkKind kind;
  llvm::StringRef text;
};

struct Timeline {
  std::vector<Event> events;
  std::vector<Change> changes;
  std::vector<Remark> remarks;

  void append(Timeline later);
};

/// Lays the timelines of sibling ops over one another, so that the runs of one pass on all of them
/// become one event. Each keeps its own order.
Timeline overlay(std::vector<Timeline> siblings);

} // namespace passlens::logs
