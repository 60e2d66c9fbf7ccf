#include "core/worker/EventBuilder.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/xxhash.h"

namespace passlens {
namespace {

std::pair<uint64_t, uint64_t> contentKey(llvm::StringRef bytes) {
  llvm::XXH128_hash_t hash = llvm::xxh3_128bits(llvm::arrayRefFromStringRef(bytes));
  return {hash.low64, hash.high64};
}

} // namespace

BlobId EventBuilder::addBlob(llvm::StringRef bytes) { return addBlob(bytes, contentKey(bytes)); }

BlobId EventBuilder::addBlob(llvm::StringRef bytes, Key key) {
  auto [entry, isNew] = blobs.try_emplace(key, blobs.size() + 1);
  if (isNew)
    newBlobs.emplace_back(bytes);
  return entry->second;
}

Literal EventBuilder::addLiteral(llvm::StringRef text) {
  Key key = contentKey(text);
  return {.blob = addBlob(text, key), .size = text.size(), .hash = key.first};
}

uint32_t EventBuilder::addUnit(Unit unit) {
  Key key{unit.hash + static_cast<uint64_t>(unit.kind), uint64_t{unit.text} << 32 | unit.ops};
  auto [entry, isNew] = units.try_emplace(key, units.size());
  if (isNew)
    newUnits.push_back(std::move(unit));
  return entry->second;
}

void EventBuilder::moveNewsTo(StepEvent &event) {
  event.newBlobs = std::exchange(newBlobs, {});
  event.newUnits = std::exchange(newUnits, {});
}

} // namespace passlens
