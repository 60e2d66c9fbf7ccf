#include "core/reduce/Behaviour.h"
#include "core/reduce/Bisection.h"
#include "core/reduce/Resumption.h"
#include "core/sources/Reproducer.h"
#include "core/worker/Reduction.h"

#include "llvm/ADT/Sequence.h"

#include <gtest/gtest.h>

namespace passlens::reduce {
namespace {

using Steps = std::vector<size_t>;

/// One letter for each step: `s` computes what the input does, `d` does not, `-` cannot be run.
llvm::Expected<Bisection> search(llvm::StringRef truth, bool triesEveryStep = false) {
  bool hasReference = false;
  auto probe = [&](size_t step) {
    using enum Probe::Verdict;
    if (truth[step] == '-')
      return Probe{step, Skipped, "it is a dash"};
    return Probe{step, !std::exchange(hasReference, true) ? Reference
                       : truth[step] == 's'               ? Same
                                                          : Differs};
  };
  return searchSteps(llvm::to_vector(llvm::seq(truth.size())), triesEveryStep, probe,
                     [](const Bisection &) {});
}

TEST(Bisection, FindsAChangeAnywhereInFewRuns) {
  for (size_t change = 1; change < 100; ++change) {
    Bisection found =
        llvm::cantFail(search(std::string(change, 's') + std::string(100 - change, 'd')));
    EXPECT_EQ(found.suspects, Steps{change});
    EXPECT_LE(found.probes.size(), 9U);
  }
}

TEST(Bisection, GoesAroundStepsThatCannotBeRun) {
  EXPECT_EQ(llvm::cantFail(search("--ss---sd---dd--")).suspects, Steps{8});
  EXPECT_EQ(llvm::cantFail(search("sssss--dddddd")).suspects, (Steps{5, 6, 7}));
  EXPECT_EQ(llvm::cantFail(search("sssssssss----")).suspects, Steps{});
  EXPECT_EQ(llvm::toString(search("---").takeError()),
            "no step can be run; of step 0, it is a dash");
}

TEST(Bisection, FindsAChangeThatIsUndoneIfItTriesEveryStep) {
  EXPECT_EQ(llvm::cantFail(search("ssds")).suspects, Steps{2});
  EXPECT_EQ(llvm::cantFail(search("ssdssssssssss", true)).suspects, Steps{2});
}

TEST(Behaviour, ComparesPrintedNumbersWithinTheTolerance) {
  auto differ = [](const char *actual, const char *reference) {
    return findDifference({{.printed = actual}}, {{.printed = reference}}, {1e-3, 0}).has_value();
  };
  EXPECT_FALSE(differ("base@ = 0x10 [1.0001, nan]", "base@ = 0x20 [1, -nan]"));
  EXPECT_TRUE(differ("[1.01]", "[1]"));
  EXPECT_TRUE(differ("[1]", "[1, 2]"));
  EXPECT_TRUE(differ("1", "inf"));
  EXPECT_TRUE(differ("9007199254740993", "9007199254740992"));
}

std::vector<PassInfo> passes(llvm::StringRef list) {
  std::vector<PassInfo> all;
  for (llvm::StringRef word : llvm::split(list, ' '))
    all.push_back({.argument = word.size() == 2 ? "passlens-" + word.str() : word.str(),
                   .phase = word.size() == 2 ? word.take_front().str() : ""});
  return all;
}

TEST(Resumption, FollowsTheBuiltInPassesThatHaveRun) {
  std::vector<PassInfo> builtIn = passes("a1 cse a2 b1 b2 cse inline b3 c1");
  for (size_t done = 0; done <= builtIn.size(); ++done)
    EXPECT_EQ(findResumption(builtIn, done, builtIn), done);
  auto resume = [&](llvm::StringRef list, size_t done) {
    return findResumption(passes(list), done, builtIn);
  };
  EXPECT_EQ(resume("cse inline", 2), 0U);
  EXPECT_EQ(resume("cse b2", 2), 0U) << "one borrowed pass";
  EXPECT_EQ(resume("sccp a1 cse a2 b1", 1), 0U);
  EXPECT_EQ(resume("a1 cse a2 b1 mine cse", 6), 4U) << "the user's own cse";
  EXPECT_EQ(resume("a1 b1 b3", 2), 4U) << "a log with gaps";
  EXPECT_EQ(resume("b2 cse inline b3 c1", 0), 3U) << "from a later phase";
}

TEST(Reproducer, KeepsOtherResourcesAndEscapesThePipeline) {
  const std::string pipeline = R"(builtin.module(inline{default-pipeline="a\b"}))";
  const std::string other = "\n    other: {\n      key: true\n    }";
  for (const std::string &section :
       {std::string(), "{-#\n  dialect_resources: {" + other + "\n  }\n#-}\n",
        "{-#\n  external_resources: {" + other + "\n  }\n#-}\n"}) {
    std::string text = makeReproducer(makeReproducer("module {\n}\n" + section, "old"), pipeline);
    EXPECT_EQ(findReproducerPipeline(ModuleSource{"file", text}), pipeline);
    EXPECT_EQ(llvm::StringRef(text).count("mlir_reproducer"), 1U);
    EXPECT_EQ(llvm::StringRef(text).count("external_resources"), 1U);
    EXPECT_EQ(llvm::StringRef(text).contains(other), !section.empty());
  }
}

TEST(Essence, IgnoresNamesAndPlacesButNoWordOrNumber) {
  EXPECT_EQ(essenceOf("cannot use %12#1 of ^bb3 with #map2 at a.mlir:3:4\nsee %12"),
            essenceOf("cannot use %arg0 of ^bb1 with #map at \"step 1\":10:2"));
  EXPECT_NE(essenceOf("'arith.addi' op is bad"), essenceOf("'arith.muli' op is bad"));
  EXPECT_NE(essenceOf("operand #1 has size 4"), essenceOf("operand #1 has size 2"));
}

} // namespace
} // namespace passlens::reduce
