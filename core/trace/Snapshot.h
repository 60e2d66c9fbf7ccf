#pragma once

#include "core/worker/Unit.h"

#include "llvm/ADT/ArrayRef.h"
#include "llvm/Support/Error.h"

#include <memory>

namespace passlens {

class EventBuilder;

/// Where a trace's text lies. Any thread may read.
class BlobStore {
public:
  virtual ~BlobStore() = default;
  virtual llvm::Error read(BlobId blob, std::string &appendTo) const = 0;
};

/// How to give large constants and resource blobs.
enum class Literals {
  /// As MLIR prints them.
  Full,
  /// As one short string, `"... 384002 bytes, hash 9E107D9D372BB682"`. Lines keep their
  /// numbers, and equal texts stay equal. This costs nothing however large the weights are.
  Folded,
};

/// The module after one step: units whose texts, joined, are what `mlir-opt` would print.
/// Immutable and usable from any thread. Reading text decompresses, so keep it off the UI thread.
class Snapshot {
public:
  using UnitPtr = std::shared_ptr<const Unit>;

  Snapshot(std::vector<UnitPtr> units, std::shared_ptr<const BlobStore> store);

  llvm::ArrayRef<UnitPtr> units() const { return parts; }
  /// The number of lines above unit `index`.
  size_t linesBefore(size_t index) const { return lineOffsets[index]; }
  /// The index of the unit that holds `line`, from 0. Past the end it is the last.
  size_t unitAt(size_t line) const;
  size_t lineCount() const { return lineOffsets.back(); }
  uint64_t byteCount() const { return bytes; }
  /// Whether both hold the same units by hash, in the same order.
  bool sameAs(const Snapshot &other) const;
  /// The keys of the resources that hold other bytes in `earlier`. An op that uses one has changed,
  /// though its unit's hash has not.
  std::vector<llvm::StringRef> redefinedResources(const Snapshot &earlier) const;

  llvm::Expected<std::string> text(Literals literals) const;
  llvm::Expected<std::string> text(const Unit &unit, Literals literals) const;
  /// Writes the full text, a unit at a time.
  llvm::Error print(llvm::raw_ostream &out) const;

  /// Identities and locations. Empty where the source does not know them.
  llvm::Expected<OpTable> ops(const Unit &unit, Locations locations = Locations::Read) const;

  /// Adds its units to those of another trace, and gives their numbers there.
  llvm::Expected<std::vector<uint32_t>> copyTo(EventBuilder &builder) const;

private:
  llvm::Error append(const Unit &unit, Literals literals, std::string &to) const;

  std::vector<UnitPtr> parts;
  std::vector<size_t> lineOffsets;
  uint64_t bytes = 0;
  std::shared_ptr<const BlobStore> store;
};

} // namespace passlens
