#pragma once

#include "core/worker/StepEvent.h"

#include "llvm/ADT/DenseMap.h"
#include "llvm/ADT/StringMap.h"

namespace passlens {

/// Numbers the blobs and units of one trace, so that each content is sent and stored once.
class EventBuilder {
public:
  /// Blobs compress best if a step adds its literals, its texts and its op tables in three runs.
  BlobId addBlob(llvm::StringRef bytes);
  /// Its `offset` is left to the caller.
  Literal addLiteral(llvm::StringRef text);
  uint32_t addUnit(Unit unit);

  /// Hands over what was added since the last call.
  void moveNewsTo(StepEvent &event);

  /// Quoted strings that were printed in the place of a literal, to save printing it again.
  llvm::StringMap<Literal> standIns;

private:
  using Key = std::pair<uint64_t, uint64_t>;
  BlobId addBlob(llvm::StringRef bytes, Key key);

  llvm::DenseMap<Key, BlobId> blobs;
  llvm::DenseMap<Key, uint32_t> units;
  std::vector<std::string> newBlobs;
  std::vector<Unit> newUnits;
};

} // namespace passlens
