// The snapshots of a log's steps, which are made only when they are asked for.
#include "core/sources/rebuild/Rendering.h"
#include "core/worker/ScannedText.h"

namespace passlens::logs {
namespace {

using llvm::StringRef;

class MemoryStore : public BlobStore {
public:
  explicit MemoryStore(std::vector<std::string> blobs) : blobs(std::move(blobs)) {}

  llvm::Error read(BlobId blob, std::string &appendTo) const override {
    appendTo += blobs[blob - 1];
    return llvm::Error::success();
  }

private:
  std::vector<std::string> blobs;
};

/// Makes units of text, as the recorder does.
class UnitCutter {
public:
  explicit UnitCutter(StringRef definitions = {}) : aliases(definitions, builder) {}

  void add(UnitKind kind, StringRef text, const PrintedOp &op = {}) {
    if (text.empty())
      return;
    Unit unit = scanText(text, aliases, builder).store(kind, builder);
    unit.opName = op.fullName();
    unit.symbol = op.symbol;
    units.push_back(std::make_shared<Unit>(std::move(unit)));
  }

  std::shared_ptr<const Snapshot> finish() {
    StepEvent event;
    builder.moveNewsTo(event);
    return std::make_shared<Snapshot>(std::move(units),
                                      std::make_shared<MemoryStore>(std::move(event.newBlobs)));
  }

private:
  EventBuilder builder;
  AliasTable aliases;
  std::vector<Snapshot::UnitPtr> units;
};

std::shared_ptr<const Snapshot> cut(const ModuleState &state) {
  constexpr size_t kPartsBetweenReleases = 256;
  const ModuleText &module = state.module();
  UnitCutter cutter((module.above + splitResources(module.below).first).str());
  size_t parts = 0;
  PartWalker().walk(state, [&](const ModulePart &part) {
    // The dumps lie all over the log, and the system maps far more than we read around each.
    if (++parts % kPartsBetweenReleases == 0 && state.stretch->slots.size() > 1)
      state.stretch->text->file->release();
    cutter.add(part.kind, part.text(), part.op);
  });
  return cutter.finish();
}

} // namespace

std::shared_ptr<const Snapshot> snapshotOfText(StringRef text) {
  UnitCutter cutter;
  cutter.add(UnitKind::Text, text);
  return cutter.finish();
}

llvm::Expected<std::shared_ptr<const Snapshot>> ModuleState::operator()() const {
  const std::shared_ptr<LogText> &text = stretch->text;
  // Enough for both sides of a diff and the step that comes next.
  constexpr size_t kKept = 3;
  std::lock_guard lock(text->mutex);
  for (const auto &[recentKey, snapshot] : text->recent)
    if (recentKey == key)
      return snapshot;

  if (llvm::Error error = text->file->check())
    return error;
  std::shared_ptr<const Snapshot> snapshot = cut(*this);
  if (llvm::Error error = text->file->check())
    return error;
  // Letting go after each small one would have a walk over the steps fault the same pages in again.
  constexpr uint64_t kReleaseAfterBytes = 4 << 20;
  text->unreleasedBytes += snapshot->byteCount();
  if (text->unreleasedBytes > kReleaseAfterBytes) {
    text->file->release();
    text->unreleasedBytes = 0;
  }
  if (text->recent.size() == kKept)
    text->recent.pop_front();
  text->recent.emplace_back(key, snapshot);
  return snapshot;
}

} // namespace passlens::logs
