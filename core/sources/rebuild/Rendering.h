// The text of the module at a step: a top-level dump, with newer dumps of its ops put in.
#pragma once

#include "core/sources/input/MappedFile.h"
#include "core/sources/rebuild/Timeline.h"
#include "core/trace/Snapshot.h"

#include <deque>

namespace passlens::logs {

/// What stands for a module of which the log has shown nothing, or only some ops.
extern const ModuleText kUnknownModule;

/// Owns all that a Piece points to.
struct LogText {
  /// The log, and the cleaned copies of dumps. Set before any other thread sees this.
  std::shared_ptr<MappedFile> file, cleaned;
  /// Others only follow pointers into it, so one thread may add to it.
  std::deque<ModuleText> modules;

  /// The snapshots that were made last.
  std::mutex mutex;
  std::deque<std::pair<uint64_t, std::shared_ptr<const Snapshot>>> recent;
  /// The size of those that were made since the file last let its pages go.
  uint64_t unreleasedBytes = 0;
};

/// The place of an op in its parent's text. Slot 0 is the module.
struct Slot {
  /// Empty if the log does not give the place. It then lies at the end of the module.
  llvm::StringRef text;
  /// Orders such slots.
  uint32_t rank = 0;
};

/// The steps from one top-level dump to the next.
struct Stretch {
  std::shared_ptr<LogText> text;
  const ModuleText *start = nullptr;
  std::vector<Slot> slots;
  std::vector<Change> changes;

  /// The module after an event. `key` is unique to that state.
  llvm::Expected<std::shared_ptr<const Snapshot>> snapshot(uint32_t event, uint64_t key) const;
};

/// A snapshot of one unit.
std::shared_ptr<const Snapshot> snapshotOfText(llvm::StringRef text);

} // namespace passlens::logs
