#include "core/support/Limits.h"
#include "core/sources/input/Allowance.h"

#include "llvm/Support/FormatVariadic.h"

#include <gmock/gmock.h>

namespace passlens {
namespace {

using namespace limits;
using testing::HasSubstr;

std::string repeated(llvm::StringRef text, size_t count) {
  return llvm::join(std::vector(count, text), "");
}

std::string nestingError(const std::string &text) {
  return llvm::toString(checkNesting("m.mlir", text));
}

TEST(Nesting, TheLimitIsExactAndItsPlaceIsNamed) {
  EXPECT_EQ(nestingError(repeated("{\n", kNesting)), "");
  EXPECT_THAT(nestingError(repeated("{\n", kNesting + 1)), HasSubstr("m.mlir:2001: "));
}

TEST(Nesting, AnAliasIsAsDeepAsItsDefinition) {
  auto chain = [](size_t levels) {
    std::string text = "#a0 = 1\n";
    for (size_t level = 1; level <= levels; ++level)
      text += llvm::formatv("#a{0} = [#a{1}]\n", level, level - 1);
    return text;
  };
  EXPECT_EQ(nestingError(chain(kNesting)), "");
  EXPECT_THAT(nestingError(chain(kNesting + 1)), HasSubstr("m.mlir:2002: "));
}

TEST(Nesting, ArrowsAndComparisonsAreNoBrackets) {
  for (llvm::StringRef flat : {"#s = affine_set<(d) : (d <= 4, d >= 0)>\n", "a.less %a < %b\n",
                               "#m = affine_map<(d) -> (d)>\n"})
    EXPECT_EQ(nestingError(repeated(flat, 2 * kNesting)), "") << flat.str();
  EXPECT_NE(nestingError(repeated("tuple<() -> ", kNesting + 1)), "");
}

TEST(Allowance, ALineMayBeLongButNotEndless) {
  std::string block(kMiB, 'a'), error;
  logs::Allowance allowance;
  uint64_t bytes = 0;
  while (error.empty() && bytes < 2 * kLineBytes)
    error = llvm::toString(allowance.spend("pipe", block, bytes += block.size()));
  EXPECT_THAT(error, HasSubstr("4 GiB for a line"));
  EXPECT_EQ(bytes, kLineBytes + kMiB);
}

} // namespace
} // namespace passlens
