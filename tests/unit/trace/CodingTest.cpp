#include "core/trace/Compression.h"
#include "core/trace/RelativeNames.h"
#include "core/worker/Encoding.h"

#include "llvm/Support/FormatVariadic.h"

#include <gtest/gtest.h>

#include <random>

namespace passlens {
namespace {

std::string stored(llvm::StringRef text) {
  std::string bytes;
  makeNamesRelative(text, bytes);
  return bytes;
}

TEST(RelativeNames, AnyBytesComeBack) {
  std::vector<std::string> words{
      "%", "^bb", "#loc",      "%cst_",      "%arg", "\n",   "  ", "0",
      "7", "41",  "999999999", "4294967296", "\1",   "\xFF", "x",  std::string(1, '\0')};
  std::mt19937 random(1); // NOLINT(bugprone-random-generator-seed): a test must repeat.
  for (int round = 0; round < 2000; ++round) {
    std::string text, restored;
    for (size_t count = random() % (round % 100 ? 30 : 30'000); count > 0; --count)
      text += words[random() % words.size()];
    ASSERT_TRUE(restoreNames(stored(text), restored));
    ASSERT_EQ(restored, text);
  }
}

TEST(RelativeNames, ACutIsNoticed) {
  std::string bytes = stored("%1000"), restored;
  ASSERT_EQ(bytes.size(), 5U);
  for (size_t size : {2, 3, 4})
    EXPECT_FALSE(restoreNames(llvm::StringRef(bytes).take_front(size), restored)) << size;
}

TEST(RelativeNames, AChainOfOpsCostsNextToNothing) {
  std::string text;
  for (int op = 2; op < 10'000; ++op)
    text += llvm::formatv("  %{0} = arith.addf %{1}, %{2} : f32\n", op, op - 1, op - 2);
  EXPECT_LT(compress(stored(text)).size() * 50, compress(text).size());
}

TEST(OpTables, AnyIdsComeBack) {
  std::mt19937 random(1); // NOLINT(bugprone-random-generator-seed): a test must repeat.
  for (uint32_t count : {0, 1, 5000}) {
    OpTable table{.locations = std::vector<SourceLocation>(count)};
    std::array<uint32_t, 12> runs{0, 1, 40, 1000, 1U << 31, UINT32_MAX - 100};
    for (uint32_t line = 0; line < count; ++line)
      table.ops.push_back({line, runs[random() % runs.size()]++, static_cast<uint32_t>(random()),
                           static_cast<uint32_t>(random() % count)});
    auto fields = [](const OpRecord &op) {
      return std::tuple(op.line, op.id, op.origin, op.location);
    };
    std::optional<OpTable> read = decodeOpTable(encodeOpTable(table));
    EXPECT_TRUE(read && std::ranges::equal(read->ops, table.ops, {}, fields, fields)) << count;
  }
}

} // namespace
} // namespace passlens
