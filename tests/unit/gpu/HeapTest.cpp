#include "core/runtime/gpu/Heap.h"

#include <gmock/gmock.h>

#include <random>

namespace passlens::runtime::gpu {
namespace {

TEST(Heap, ABufferFitsABlockOfItsOwnAtAnyAddress) {
  for (uint64_t bytes : {0, 1, 256, 1000}) {
    Heap heap;
    heap.addBlock(1028, Heap::blockBytesFor(bytes));
    EXPECT_EQ(heap.allocate(bytes), 1280U);
  }
}

TEST(Heap, NoBufferSpansNeighbouringBlocks) {
  Heap heap;
  heap.addBlock(1024, 1024);
  heap.addBlock(2048, 1024);
  Address first = *heap.allocate(1024), second = *heap.allocate(1024);
  heap.release(first, 1024);
  heap.release(second, 1024);
  heap.release(*heap.allocate(1024), 1024);
  EXPECT_EQ(heap.allocate(1025), std::nullopt);
}

TEST(Heap, BuffersNeverOverlapAndAllMemoryComesBack) {
  constexpr Address start = 4096;
  constexpr uint64_t size = 1 << 20;
  Heap heap;
  heap.addBlock(start, size);
  std::map<Address, uint64_t> live;
  std::mt19937 random(1); // NOLINT(bugprone-random-generator-seed): a test must repeat.
  for (int step = 0; step < 5000; ++step) {
    uint64_t bytes = random() % 20000;
    std::optional<Address> address = random() % 3 ? heap.allocate(bytes) : std::nullopt;
    if (address) {
      auto [self, isNew] = live.emplace(*address, bytes);
      ASSERT_TRUE(isNew);
      ASSERT_GE(*address,
                self == live.begin() ? start : std::prev(self)->first + std::prev(self)->second);
      ASSERT_LE(*address + bytes, ++self == live.end() ? start + size : self->first);
    } else if (!live.empty()) {
      auto victim = std::next(live.begin(), random() % live.size());
      heap.release(victim->first, victim->second);
      live.erase(victim);
    }
  }
  EXPECT_THAT(heap.takeEmptyBlocks(), testing::IsEmpty());
  for (auto [address, bytes] : live)
    heap.release(address, bytes);
  EXPECT_THAT(heap.takeEmptyBlocks(), testing::ElementsAre(start));
  EXPECT_EQ(heap.capacity(), 0U);
}

} // namespace
} // namespace passlens::runtime::gpu
