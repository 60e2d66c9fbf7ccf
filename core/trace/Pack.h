// Blobs are compressed together, in packs, and against their own earlier versions.
#pragma once

#include "core/trace/Compression.h"
#include "core/worker/StepEvent.h"

#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/DenseMap.h"
#include "llvm/ADT/StringMap.h"

#include <array>
#include <list>
#include <memory>

namespace passlens {

/// Consecutive blobs, before compression. A pack is known by the id of its first blob.
class Pack {
public:
  /// The numbers are stored in traces.
  enum class Coding : uint8_t { Plain = 0, RelativeNames = 1 };

  static std::shared_ptr<const Pack> join(llvm::ArrayRef<std::string> blobs,
                                          Coding coding = Coding::Plain);
  /// Null if `bytes` are not a pack.
  static std::shared_ptr<const Pack> parse(std::string bytes);

  llvm::StringRef bytes() const { return content; }
  /// False if there is no such blob, or it is damaged.
  [[nodiscard]] bool read(size_t index, std::string &appendTo) const;

private:
  std::string content;
  std::vector<llvm::StringRef> parts;
  Coding coding = Coding::Plain;
};

/// The packs that were used last.
class PackCache {
public:
  std::shared_ptr<const Pack> find(BlobId id);
  void add(BlobId id, std::shared_ptr<const Pack> pack);

private:
  using Entries = std::list<std::pair<BlobId, std::shared_ptr<const Pack>>>;
  Entries newestFirst;
  llvm::DenseMap<uint64_t, Entries::iterator> positions;
  size_t bytes = 0;
};

/// Cuts each step's blobs into packs, and chooses what to compress each against.
class PackPlanner {
public:
  struct Planned {
    BlobId id;
    /// An earlier pack, or 0.
    BlobId base;
    llvm::ArrayRef<std::string> blobs;
    Pack::Coding coding = Pack::Coding::Plain;
    Effort effort = Effort::Least;
  };

  /// Takes every step of a trace, in order.
  std::vector<Planned> plan(const StepEvent &event);

private:
  enum Role : uint8_t { Text, Ops, Constant };

  /// A pack, and what must be decompressed to read it.
  struct Chain {
    BlobId pack = 0;
    size_t bytes = 0, length = 0;
  };

  BlobId nextBlob = 1;
  /// Without the constants.
  size_t plannedBytes = 0;
  /// By role: the pack that holds each symbol's newest blob, and the newest pack.
  std::array<llvm::StringMap<Chain>, Constant> bySymbol;
  std::array<Chain, Constant> newest;
};

} // namespace passlens
