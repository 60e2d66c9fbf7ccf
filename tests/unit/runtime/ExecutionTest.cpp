#include "core/runtime/devices/Devices.h"
#include "core/runtime/devices/ThreadPool.h"
#include "core/runtime/execution/HostSupport.h"

#include <gtest/gtest.h>
#include <latch>
#include <set>

namespace passlens::runtime {
namespace {

TEST(Glob, CoversTheWholeId) {
  for (const char *pattern : {"vulkan", "*", "v*", "vulkan**", "?ulka?", "*l*n", "*a*"})
    EXPECT_TRUE(matchesGlob(pattern, "vulkan")) << pattern;
  for (const char *pattern : {"", "vulk", "Vulkan", "vulkan?", "*?vulkan", "[v]ulkan", "*l*k"})
    EXPECT_FALSE(matchesGlob(pattern, "vulkan")) << pattern;
  EXPECT_TRUE(matchesGlob("a**", "a"));
  EXPECT_TRUE(matchesGlob("*ab", "aaab"));
  EXPECT_FALSE(matchesGlob("?", ""));
}

TEST(ThreadPool, DoesEachPartOnce) {
  ThreadPool pool(4);
  for (int job = 0; job < 2000; ++job) {
    std::vector<int> visits(job % 13);
    pool.run(std::ssize(visits), [&](int64_t part) { ++visits[part]; });
    ASSERT_EQ(visits, std::vector<int>(visits.size(), 1));
  }
}

TEST(ThreadPool, WakesThreadsThatSleep) {
  ThreadPool pool(3);
  for (int job = 0; job < 3; ++job) {
    std::latch together(3);
    std::array<std::thread::id, 3> threads;
    pool.run(3, [&](int64_t part) {
      threads[part] = std::this_thread::get_id();
      together.arrive_and_wait();
    });
    EXPECT_EQ(std::set(threads.begin(), threads.end()).size(), 3U);
    std::this_thread::sleep_for(std::chrono::milliseconds(5));
  }
}

TEST(CpuDevice, FillsAndCopiesLargeUnalignedRanges) {
  Devices devices(builtinDrivers(3));
  Device &cpu = devices.host();
  constexpr size_t size = 3'000'006;
  BufferRef first = llvm::cantFail(cpu.upload(std::vector<uint8_t>(size, 9)));
  BufferRef second = llvm::cantFail(cpu.allocate(size));
  llvm::cantFail(cpu.fill({*first, 1, size - 2}, {1, 2, 3, 4}));
  llvm::cantFail(cpu.copy({*first, 0, size}, {*second, 0, size}));
  // These two overlap.
  llvm::cantFail(cpu.copy({*second, 0, size - 2}, {*second, 1, size - 2}));

  std::vector<uint8_t> expected(size, 9);
  for (size_t index = 2; index < size - 1; ++index)
    expected[index] = 1 + (index - 2) % 4;
  EXPECT_TRUE(
      std::equal(expected.begin(), expected.end(), llvm::cantFail(cpu.map({*second, 0, size}))));
}

std::string refusal(const Machine &target) {
  Machine host{"x86_64-pc-linux-gnu",
               {{"avx", true}, {"avx2", false}, {"fma", false}, {"rdrnd", false}}};
  return toString(checkCanExecute(host, target));
}

TEST(HostSupport, CountsWhatACpuOrAFeatureImplies) {
  constexpr const char *triple = "x86_64-unknown-linux-gnu";
  EXPECT_NE(refusal(Machine::target(triple, "haswell", "")).find("avx2, fma;"), std::string::npos);
  EXPECT_NE(refusal(Machine::target(triple, "x86-64", "+avx512f")).find("avx2"), std::string::npos);
  EXPECT_EQ(refusal(Machine::target(triple, "haswell", "-avx2,-fma")), "");
  EXPECT_NE(refusal(Machine::target("aarch64-linux-gnu", "", "")).find("aarch64"),
            std::string::npos);
}

} // namespace
} // namespace passlens::runtime
