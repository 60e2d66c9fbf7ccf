// The snapshots of a log's steps, which are made only when they are asked for.
#include "core/sources/rebuild/Rendering.h"
#include "core/worker/ScannedText.h"

#include "llvm/ADT/Hashing.h"
#include "llvm/Support/xxhash.h"

namespace passlens::logs {
namespace {

using llvm::StringRef;

/// Snapshots share the blobs of the units that they share.
class MemoryStore : public BlobStore {
public:
  llvm::Error read(BlobId blob, std::string &appendTo) const override {
    appendTo += *blobs.at(blob);
    return llvm::Error::success();
  }

  llvm::DenseMap<BlobId, std::shared_ptr<const std::string>> blobs;
};

} // namespace

/// Makes the units of one snapshot, as the recorder does.
class UnitCutter {
public:
  /// It takes what it can from `earlier`, which must be finished.
  explicit UnitCutter(StringRef definitions = {}, std::shared_ptr<const UnitCutter> earlier = {})
      : earlier(std::move(earlier)), aliases(definitions, builder),
        definitionsHash(llvm::xxh3_64bits(definitions)),
        firstBlob(this->earlier ? this->earlier->nextBlob : 1) {}

  void add(const ModulePart &part) {
    Snapshot::UnitPtr unit = reuse(part.provenance);
    if (!unit) {
      StringRef text = part.text();
      if (text.empty())
        return;
      uint64_t content = llvm::hash_combine(llvm::xxh3_64bits(text), definitionsHash, part.kind,
                                            part.op.name, part.op.symbol);
      unit = reuse(content);
      byKey[content] = unit = unit ? unit : cut(part, text);
    }
    byKey[part.provenance] = unit;
    units.push_back(std::move(unit));
  }

  std::shared_ptr<const Snapshot> finish() {
    StepEvent event;
    builder.moveNewsTo(event);
    nextBlob = firstBlob;
    for (std::string &blob : event.newBlobs)
      store->blobs[nextBlob++] = std::make_shared<std::string>(std::move(blob));
    earlier = nullptr;
    return std::make_shared<Snapshot>(std::move(units), store);
  }

private:
  Snapshot::UnitPtr cut(const ModulePart &part, StringRef text) {
    Unit unit = scanText(text, aliases, builder).store(part.kind, builder);
    unit.opName = part.op.fullName();
    unit.symbol = part.op.symbol;
    unit.text += firstBlob - 1;
    for (Literal &literal : unit.literals)
      literal.blob += firstBlob - 1;
    return std::make_shared<Unit>(std::move(unit));
  }

  Snapshot::UnitPtr reuse(uint64_t key) {
    Snapshot::UnitPtr unit = earlier ? earlier->byKey.lookup(key) : nullptr;
    if (!unit)
      return nullptr;
    store->blobs[unit->text] = earlier->store->blobs.at(unit->text);
    for (const Literal &literal : unit->literals)
      store->blobs[literal.blob] = earlier->store->blobs.at(literal.blob);
    return unit;
  }

  std::shared_ptr<const UnitCutter> earlier;
  EventBuilder builder;
  AliasTable aliases;
  uint64_t definitionsHash;
  /// What the builder's blob 1 is in the store, and the first number after its last.
  BlobId firstBlob, nextBlob = 1;
  std::shared_ptr<MemoryStore> store = std::make_shared<MemoryStore>();
  std::vector<Snapshot::UnitPtr> units;
  /// By a part's provenance, and by a hash of all that its unit is made of.
  llvm::DenseMap<uint64_t, Snapshot::UnitPtr> byKey;
};

namespace {

std::shared_ptr<const Snapshot> cut(const ModuleState &state, LogText &log) {
  constexpr size_t kPartsBetweenReleases = 256;
  const ModuleText &module = state.module();
  log.lastCutter = std::make_shared<UnitCutter>(
      (module.above + splitResources(module.below).first).str(), log.lastCutter);
  size_t partsRead = 0;
  log.walker.walk(state, [&](const ModulePart &part) {
    auto read = [&] {
      // The dumps lie all over the log, and the system maps far more than we read around each.
      if (++partsRead % kPartsBetweenReleases == 0 && state.stretch->slots.size() > 1)
        log.file->release();
      return part.text();
    };
    log.lastCutter->add({part.kind, part.op, part.provenance, read});
  });
  return log.lastCutter->finish();
}

} // namespace

std::shared_ptr<const Snapshot> snapshotOfText(StringRef text) {
  UnitCutter cutter;
  cutter.add({UnitKind::Text, {}, 0, [&] { return text; }});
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
  std::shared_ptr<const Snapshot> snapshot = cut(*this, *text);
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
