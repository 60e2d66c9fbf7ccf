#pragma once

#include "core/trace/Note.h"
#include "core/trace/Snapshot.h"
#include "core/worker/StepInfo.h"

#include <functional>
#include <mutex>

namespace passlens {

struct StepEvent;

/// One pass over the whole module. Step 0 is the input.
struct Step : StepReport {
  explicit Step(std::shared_ptr<const PassInfo> shared, StepReport report = {})
      : StepReport(std::move(report)), pass(*shared), sharedPass(std::move(shared)) {}

  /// The runs of a pass share it, since a log can have a great many.
  const PassInfo &pass;
  size_t index = 0;
  /// Whether its IR differs from the step before.
  bool changed = false;
  /// Which of the compilations in a log it belongs to.
  uint32_t compilation = 1;
  /// The size of its IR. A log does not tell the bytes, which are then 0.
  size_t lineCount = 0;
  uint64_t byteCount = 0;
  /// Its IR; after a crash, the IR that the pass was given. A log is too large to hold each step's,
  /// so this may read the log, and fail: keep it off the UI thread.
  std::function<llvm::Expected<std::shared_ptr<const Snapshot>>()> snapshot;

  /// The heading that it is listed under, if any: its compilation, or the phase of its pass.
  std::string phase() const;
  /// The step as it is saved.
  StepInfo info() const;

  /// Those of the snapshot.
  llvm::Expected<std::string> text(Literals literals) const;
  llvm::Error print(llvm::raw_ostream &out) const;

private:
  std::shared_ptr<const PassInfo> sharedPass;
};

using StepRange = llvm::ArrayRef<std::shared_ptr<const Step>>;

/// What was recorded. It is only ever shown: nothing in it is run or loaded.
struct TraceInfo {
  /// The input's path, as it was given.
  std::string source;
  /// `--pipeline`. Empty for the built-in one.
  std::string pipeline;
  std::vector<std::string> devices;
  /// Every step, from step 0, whether or not it has run. A log tells of no step in advance, so its
  /// plan is shorter than its steps.
  std::vector<PassInfo> plan;
  /// The headers that were read, if the source is a log.
  size_t dumps = 0;
  /// The user's, as a trace file held them when it was opened. See placeNotes().
  std::vector<Note> notes;
};

/// A trace at one moment. It never changes, and keeps all that it refers to alive.
struct TraceView {
  std::shared_ptr<const TraceInfo> info = std::make_shared<TraceInfo>();
  /// The finished steps. `info->plan[steps.size()]` is the next, unless one failed.
  std::vector<std::shared_ptr<const Step>> steps;

  /// The first step that failed, crashed or hung, or null.
  const Step *failure() const;
  /// Resolves `3`, `cse` or `cse#2` to the index of a step that may not have run yet.
  llvm::Expected<size_t> findPlanned(llvm::StringRef name) const;
  /// Resolves `3`, `last`, `cse` or `cse#2` to the index of a finished step.
  llvm::Expected<size_t> findStep(llvm::StringRef name) const;
};

/// One thread appends steps, while any other takes views.
class Trace {
public:
  Trace(TraceInfo info, std::shared_ptr<const BlobStore> store);

  /// The event's blobs must be in the store already. Fails if it names a unit that never came.
  llvm::Error append(StepEvent event);
  std::shared_ptr<const TraceView> view() const;

private:
  std::shared_ptr<const BlobStore> store;
  std::vector<Snapshot::UnitPtr> units;
  std::shared_ptr<const Snapshot> last;

  mutable std::mutex mutex;
  TraceView current;
  mutable std::shared_ptr<const TraceView> published;
};

} // namespace passlens
