#include "core/runs/Search.h"
#include "core/runs/LineMatcher.h"
#include "tests/fuzz/LogProperties.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FormatVariadic.h"
#include "llvm/Support/Regex.h"

#include <gtest/gtest.h>

#include <random>

namespace passlens {
namespace {

size_t countMatches(const llvm::Regex &regex, llvm::StringRef text) {
  return llvm::count_if(llvm::split(text.drop_back(), '\n'),
                        [&](auto line) { return regex.match(line); });
}

TEST(LineMatcher, SkipsNoLineThatMatches) {
  std::array words{"alpha", "ALPHA", "beta", "gamma", "al", "pha", " ", "12", "<", "\n", "\n"};
  std::mt19937 random(1); // NOLINT(bugprone-random-generator-seed): a test must repeat.
  std::string text;
  for (int word = 0; word < 5000; ++word)
    text += words[random() % words.size()];
  text += "alpha\n";
  for (std::string pattern :
       {"alpha", "ALPHA", "alpha|beta", "^alpha.*gamma$", "(beta|gamma)[0-9]+<", "alpha|<",
        "(alpha)?12", "^$", "al(pha)* ", "beta$|^gamma", "delta"}) {
    EXPECT_EQ(LineMatcher(pattern).find(text).count, countMatches(llvm::Regex(pattern), text))
        << pattern;
    EXPECT_EQ(LineMatcher("(?i)" + pattern).find(text).count,
              countMatches(llvm::Regex(pattern, llvm::Regex::IgnoreCase), text))
        << pattern;
  }
}

/// Functions that change at random, in nested dumps that spell out what the module has an alias
/// for.
std::string randomLog() {
  std::mt19937 random(1); // NOLINT(bugprone-random-generator-seed): a test must repeat.
  std::array<unsigned, 5> sizes{};
  auto function = [&](size_t index, const std::string &indent, llvm::StringRef map) {
    std::string text = llvm::formatv("{0}func.func @f{1}() {{\n", indent, index);
    for (unsigned op = 0; op < sizes[index]; ++op)
      text += llvm::formatv("{0}  x.op{1} {2}\n", indent, op, map);
    return text + indent + "}\n";
  };
  std::string log;
  for (int round = 0; round < 8; ++round) {
    log += llvm::formatv("// -----// IR Dump After T (top{0}) //----- //\n", round);
    log += "#map = affine_map<(d0) -> (d0)>\nmodule {\n";
    for (size_t index = 0; index < sizes.size(); ++index)
      log += function(index, "  ", "#map");
    log += "}\n\n\n";
    for (size_t index = 0; index < sizes.size(); ++index)
      for (int pass = 0; pass < 6; ++pass) {
        sizes[index] = random() % 3 ? sizes[index] : random() % 5;
        log += llvm::formatv("// -----// IR Dump After N (n{0}) //----- //\n{1}\n", pass,
                             function(index, "", "affine_map<(d0) -> (d0)>"));
      }
  }
  return log;
}

TEST(Search, FindsInALogWhatItsStepsPrint) {
  TraceView trace{.steps = test::readLogText(randomLog())};
  for (const char *pattern : {"x\\.op3", "^    x.op[12] #map$", "affine_map"}) {
    SCOPED_TRACE(pattern);
    SearchResult result = llvm::cantFail(searchSteps(trace, pattern));
    llvm::ArrayRef<MatchChange> changes = result.changes;
    llvm::Regex regex(pattern);
    size_t count = 0;
    for (const auto &step : trace.steps) {
      if (!changes.empty() && changes.front().step == step->index) {
        const MatchChange &change = changes.consume_front();
        EXPECT_EQ(std::exchange(count, change.after), change.before);
        std::string text = test::textOf(*trace.steps[change.stepOfLine()]);
        EXPECT_EQ(llvm::to_vector(llvm::split(text, '\n'))[change.line].ltrim(), change.excerpt);
      }
      EXPECT_EQ(count, countMatches(regex, test::textOf(*step))) << "at step " << step->index;
    }
  }
}

} // namespace
} // namespace passlens
