#pragma once

#include "core/runtime/gpu/Queue.h"

#include <map>
#include <optional>
#include <set>

namespace passlens::runtime::gpu {

/// Cuts buffers out of large blocks: a driver's allocations are slow, and may be as few as 4,096.
/// It only keeps the books, and never touches the memory.
class Heap {
public:
  /// Of every buffer. Cards read memory in aligned pieces of up to this size.
  static constexpr uint64_t alignment = 256;

  /// The smallest block in which a buffer fits, wherever the block starts.
  static uint64_t blockBytesFor(uint64_t bytes);

  void addBlock(Address block, uint64_t bytes);
  /// Forgets the blocks that hold no buffer, and gives their addresses.
  std::vector<Address> takeEmptyBlocks();
  uint64_t capacity() const { return totalBytes; }

  /// Uses the smallest gap that fits.
  std::optional<Address> allocate(uint64_t bytes);
  void release(Address address, uint64_t bytes);

private:
  struct Block {
    Address unaligned;
    uint64_t bytes;
  };

  void addGap(Address address, uint64_t bytes);
  void removeGap(Address address);

  /// By their first aligned address.
  std::map<Address, Block> blocks;
  std::map<Address, uint64_t> gaps;
  std::set<std::pair<uint64_t, Address>> gapsBySize;
  uint64_t totalBytes = 0;
};

} // namespace passlens::runtime::gpu
