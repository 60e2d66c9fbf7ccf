#include "core/runtime/gpu/Heap.h"

#include "llvm/Support/MathExtras.h"

namespace passlens::runtime::gpu {

/// An empty buffer still gets an address of its own.
static uint64_t footprint(uint64_t bytes) {
  return llvm::alignTo(std::max<uint64_t>(bytes, 1), Heap::alignment);
}

uint64_t Heap::blockBytesFor(uint64_t bytes) { return footprint(bytes) + alignment; }

void Heap::addBlock(Address block, uint64_t bytes) {
  Address start = llvm::alignTo(block, alignment);
  uint64_t usable = llvm::alignDown(block + bytes - start, alignment);
  blocks[start] = {block, usable};
  totalBytes += usable;
  addGap(start, usable);
}

std::vector<Address> Heap::takeEmptyBlocks() {
  std::vector<Address> empty;
  std::erase_if(blocks, [&](const auto &entry) {
    const auto &[start, block] = entry;
    auto gap = gaps.find(start);
    if (gap == gaps.end() || gap->second != block.bytes)
      return false;
    removeGap(start);
    totalBytes -= block.bytes;
    empty.push_back(block.unaligned);
    return true;
  });
  return empty;
}

std::optional<Address> Heap::allocate(uint64_t bytes) {
  bytes = footprint(bytes);
  auto best = gapsBySize.lower_bound({bytes, 0});
  if (best == gapsBySize.end())
    return std::nullopt;
  auto [gapBytes, address] = *best;
  removeGap(address);
  if (gapBytes > bytes)
    addGap(address + bytes, gapBytes - bytes);
  return address;
}

void Heap::release(Address address, uint64_t bytes) {
  Address end = address + footprint(bytes);
  // Two blocks may be neighbours, but no buffer may span both.
  if (auto next = gaps.find(end); next != gaps.end() && !blocks.contains(end)) {
    end += next->second;
    removeGap(next->first);
  }
  if (auto after = gaps.lower_bound(address); after != gaps.begin() && !blocks.contains(address)) {
    auto [start, gapBytes] = *std::prev(after);
    if (start + gapBytes == address) {
      removeGap(start);
      address = start;
    }
  }
  addGap(address, end - address);
}

void Heap::addGap(Address address, uint64_t bytes) {
  gaps[address] = bytes;
  gapsBySize.emplace(bytes, address);
}

void Heap::removeGap(Address address) {
  gapsBySize.erase({gaps.extract(address).mapped(), address});
}

} // namespace passlens::runtime::gpu
