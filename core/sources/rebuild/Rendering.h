// The text of the module at a step: a top-level dump, with newer dumps of its ops put in.
#pragma once

#include "core/sources/input/MappedFile.h"
#include "core/sources/rebuild/Timeline.h"
#include "core/trace/Snapshot.h"

#include <deque>

namespace passlens::logs {

/// What stands for a module of which the log has shown nothing, or only some ops.
extern const ModuleText kUnknownModule;

struct LogText;
class UnitCutter;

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
};

/// The module after an event. It is what `Step::snapshot` holds for a step of a log.
struct ModuleState {
  std::shared_ptr<const Stretch> stretch;
  uint32_t event;
  /// Unique to this state.
  uint64_t key;

  /// The newest top-level dump.
  const ModuleText &module() const;
  llvm::Expected<std::shared_ptr<const Snapshot>> operator()() const;
};

/// What becomes one unit of a snapshot.
struct ModulePart {
  UnitKind kind;
  /// Gives its name and symbol.
  PrintedOp op;
  /// Equal for parts that are put together from the same places in the log, and so are the same.
  uint64_t provenance;
  /// Valid until the next part's is asked for.
  llvm::function_ref<llvm::StringRef()> text;
};

/// Goes through modules without making snapshots. Each thread needs its own.
class PartWalker {
public:
  void walk(const ModuleState &state, llvm::function_ref<void(const ModulePart &)> visit);

private:
  AliasCache aliases;
  const ModuleText *outlined = nullptr;
  std::vector<PrintedOp> children;
};

/// Owns all that a Piece points to.
struct LogText {
  /// The log, and the cleaned copies of dumps. Set before any other thread sees this.
  std::shared_ptr<MappedFile> file, cleaned;
  /// Others only follow pointers into it, so one thread may add to it.
  std::deque<ModuleText> modules;

  /// The snapshots that were made last.
  std::mutex mutex;
  std::deque<std::pair<uint64_t, std::shared_ptr<const Snapshot>>> recent;
  /// What made the last of them. Most of the next is usually the same.
  PartWalker walker;
  std::shared_ptr<UnitCutter> lastCutter;
  /// The size of those that were made since the file last let its pages go.
  uint64_t unreleasedBytes = 0;
};

/// A snapshot of one unit.
std::shared_ptr<const Snapshot> snapshotOfText(llvm::StringRef text);

} // namespace passlens::logs
