#include "core/diff/Diff.h"
#include "core/diff/Sequence.h"
#include "tests/unit/analysis/RandomProgram.h"

#include <gtest/gtest.h>

namespace passlens::diff {
namespace {

using test::RandomProgram;

Diff diffOf(const std::string &before, const std::string &after) {
  return {ir::Document::read(before), ir::Document::read(after)};
}

void expectEachLineOnceInOrder(const Diff &diff) {
  for (Side side : {Side::Before, Side::After}) {
    uint32_t next = 0;
    for (uint32_t row = 0; row < diff.rows().size(); ++row) {
      if (diff.rows()[row].on(side).line == ir::kNone)
        continue;
      ASSERT_EQ(diff.rows()[row].on(side).line, next);
      ASSERT_EQ(diff.rowOf(side, next++), row);
    }
    EXPECT_EQ(next, diff.document(side).lineCount());
  }
}

TEST(DiffProperty, RenamingIsNoChange) {
  for (unsigned seed = 0; seed < 200; ++seed) {
    RandomProgram program(seed, 10 + static_cast<int>(seed));
    Diff diff = diffOf(program.print(seed), program.print(seed + 1));
    ASSERT_TRUE(diff.empty()) << "seed " << seed << ": " << diff.summary();
    ASSERT_EQ(diff.counts().total(), 0U);
  }
}

TEST(DiffProperty, OneMutationIsASmallChange) {
  for (unsigned seed = 0; seed < 1500; ++seed) {
    RandomProgram program(seed, 5 + static_cast<int>(seed % 150));
    std::string before = program.print(seed);
    std::string mutation = program.mutate();
    Diff diff = diffOf(before, program.print(seed + 1));
    SCOPED_TRACE("seed " + std::to_string(seed) + ", " + mutation + ": " + diff.summary());
    EXPECT_FALSE(diff.empty());
    EXPECT_GE(diff.counts().total(), 1U);
    EXPECT_LE(diff.counts().total(), 2U);
  }
}

TEST(DiffProperty, SeveralMutationsStayInProportion) {
  constexpr unsigned kMutations = 8;
  for (unsigned seed = 0; seed < 150; ++seed) {
    RandomProgram program(seed, 300);
    std::string before = program.print(seed);
    for (unsigned count = 0; count < kMutations; ++count)
      program.mutate();
    Diff diff = diffOf(before, program.print(seed + 1));
    EXPECT_LE(diff.counts().total(), 3 * kMutations) << "seed " << seed << ": " << diff.summary();
    expectEachLineOnceInOrder(diff);
  }
}

TEST(DiffProperty, DamagedTextEqualsOnlyItself) {
  for (unsigned seed = 0; seed < 300; ++seed) {
    std::mt19937 random(seed);
    std::string whole = RandomProgram(seed, 40).print(0);
    std::string damaged = whole.substr(random() % 300);
    for (int count = 0; count < 12; ++count)
      damaged[random() % damaged.size()] = "{}()<>[]\"%^#@:=\n"[random() % 16];
    SCOPED_TRACE(damaged);
    ASSERT_TRUE(diffOf(damaged, damaged).empty());
    Diff diff = diffOf(whole, damaged);
    ASSERT_FALSE(diff.empty());
    expectEachLineOnceInOrder(diff);
  }
}

TEST(DiffProperty, CommonSubsequenceIsTheLongest) {
  for (unsigned seed = 0; seed < 300; ++seed) {
    std::mt19937 random(seed);
    std::vector<uint64_t> left(random() % 30);
    std::vector<uint64_t> right(random() % 30);
    for (std::vector<uint64_t> *list : {&left, &right})
      std::ranges::generate(*list, [&] { return 2 + 2 * (random() % 4); });
    std::vector lengths(left.size() + 1, std::vector<size_t>(right.size() + 1));
    for (size_t i = 0; i < left.size(); ++i)
      for (size_t j = 0; j < right.size(); ++j)
        lengths[i + 1][j + 1] = left[i] == right[j]
                                    ? lengths[i][j] + 1
                                    : std::max(lengths[i][j + 1], lengths[i + 1][j]);
    std::vector<Pair> common = commonSubsequence(left, right);
    ASSERT_EQ(common.size(), lengths.back().back());
    Pair next;
    for (Pair pair : common) {
      ASSERT_TRUE(pair.before >= next.before && pair.after >= next.after);
      ASSERT_EQ(left[pair.before], right[pair.after]);
      next = {pair.before + 1, pair.after + 1};
    }
  }
}

} // namespace
} // namespace passlens::diff
