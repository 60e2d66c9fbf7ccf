// Blobs are compressed together, in packs, and against their own earlier versions.
#pragma once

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
  static std::shared_ptr<const Pack> join(llvm::ArrayRef<std::string> blobs);
  /// Null if `bytes` are not a pack.
  static std::shared_ptr<const Pack> parse(std::string bytes);

  llvm::StringRef bytes() const { return content; }
  llvm::ArrayRef<llvm::StringRef> blobs() const { return parts; }

private:
  std::string content;
  std::vector<llvm::StringRef> parts;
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
  /// By role: the pack that holds each symbol's newest blob, and the newest pack.
  std::array<llvm::StringMap<Chain>, Constant> bySymbol;
  std::array<Chain, Constant> newest;
};

} // namespace passlens
