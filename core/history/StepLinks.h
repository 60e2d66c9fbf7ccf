// Which ops of a step come from which ops of the step before. An op is named by its first line.
#pragma once

#include "core/diff/Matching.h"
#include "core/trace/Trace.h"

namespace passlens::history {

/// From the closest to the loosest.
enum class Relation : uint8_t {
  Same,
  MadeFrom,
  /// A further source, as the call is for an inlined op.
  MergedFrom,
};

/// What a step did to an op that it kept.
struct Edit {
  bool modified = false, moved = false;
};
Edit editOf(const ir::Document &before, const diff::Matching &matching, ir::OpId op);

struct Link {
  uint32_t before = 0, after = 0;
  Relation relation = Relation::Same;
  /// Left empty in recorded links, which are found without reading any text.
  Edit edit;
};

enum class Evidence : uint8_t {
  /// The worker's identities where the trace has them.
  Any,
  /// As from a log.
  TextOnly,
};

/// The top-level ops that a step left alone.
class UntouchedLines {
public:
  /// All lines stay where they are.
  UntouchedLines() : runs{{0, 0, ir::kNone}}, runsByAfter(runs) {}
  UntouchedLines(const Snapshot &before, const Snapshot &after, bool recorded);

  /// Both give kNone for a line of something that changed.
  uint32_t forward(uint32_t line) const;
  uint32_t backward(uint32_t line) const;

private:
  struct Run {
    uint32_t before, after, count;
  };
  std::vector<Run> runs, runsByAfter;
};

/// Whether the ops of both have recorded identities.
bool isRecorded(const Snapshot &before, const Snapshot &after);

/// The links of the ops that are not among the untouched, and of all that was made from any op.
llvm::Expected<std::vector<Link>> readLinks(const Snapshot &before, const Snapshot &after,
                                            const UntouchedLines &untouched, const Step &step);
llvm::Expected<std::vector<Link>> inferLinks(const Snapshot &before, const Snapshot &after,
                                             const UntouchedLines &untouched);

/// Whether a log leaves a part of it unknown.
bool hasGaps(const Snapshot &snapshot);

} // namespace passlens::history
