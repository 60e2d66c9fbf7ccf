#include "tests/fuzz/LogProperties.h"
#include "tests/fuzz/StructureProperties.h"

#include <gtest/gtest.h>

#include <random>

namespace passlens::logs {
namespace {

/// A pretended compiler, whose threads take turns at random.
class RandomRun {
public:
  RandomRun(unsigned seed, bool before, bool after) : random(seed), before(before), after(after) {
    versions.resize(1 + below(6));
    truth.push_back(module(versions));
    runOnModule();
    for (int stretch = below(4); stretch >= 0; --stretch) {
      runOnFunctions(1 + below(5));
      runOnModule();
    }
  }

  std::string log;
  /// The module after each pass, from the input on.
  std::vector<std::string> truth;

private:
  int below(int limit) { return static_cast<int>(random() % limit); }

  static std::string function(size_t index, int version, llvm::StringRef indent) {
    return llvm::formatv("{0}x.func @\"f-{1} $\"() {{\n{0}  x.op {{s = \"}\"} {2}\n{0}^bb1:\n"
                         "{0}  x.end\n{0}}\n",
                         indent, index, version);
  }

  static std::string module(const std::vector<int> &versions) {
    std::string text = "module {\n";
    for (auto [index, version] : llvm::enumerate(versions))
      text += function(index, version, "  ");
    return text + "}\n";
  }

  void dump(bool isAfter, llvm::StringRef pass, llvm::StringRef ir) {
    if (isAfter ? after : before)
      log += llvm::formatv("// -----// IR Dump {0} P ({1}) //----- //\n{2}\n",
                           isAfter ? "After" : "Before", pass, ir);
  }

  void runOnModule() {
    std::string pass = "module-pass-" + std::to_string(truth.size());
    dump(false, pass, module(versions) + "\n");
    versions[below(versions.size())] += below(2);
    if (below(3) == 0)
      versions.push_back(0);
    truth.push_back(module(versions));
    dump(true, pass, truth.back() + "\n");
  }

  void runOnFunctions(size_t passCount) {
    std::vector<std::string> passes;
    std::vector<std::vector<int>> states{versions};
    while (passes.size() < passCount) {
      passes.push_back("pass-" + std::to_string(below(3)));
      for (int &version : versions)
        version += below(3) == 0;
      states.push_back(versions);
      truth.push_back(module(versions));
    }
    // Each function has two turns for each pass: its start and its end.
    std::vector<size_t> turns, taken(versions.size());
    for (size_t index = 0; index < versions.size(); ++index)
      turns.insert(turns.end(), 2 * passCount, index);
    std::ranges::shuffle(turns, random);
    for (size_t index : turns) {
      size_t turn = taken[index]++;
      dump(turn % 2, passes[turn / 2], function(index, states[(turn + 1) / 2][index], ""));
    }
  }

  std::mt19937 random;
  bool before, after;
  std::vector<int> versions;
};

std::string damaged(std::string text, unsigned seed) {
  std::mt19937 random(seed);
  for (unsigned edits = 1 + random() % 6; edits && !text.empty(); --edits) {
    size_t at = random() % text.size(), length = random() % 120;
    if (unsigned kind = random() % 3; kind == 0)
      text.erase(at, length);
    else if (kind == 1)
      text.insert(at, text.substr(random() % text.size(), length));
    else
      text[at] = "{}\"\n\r#@ ^%\x1B"[random() % 12];
  }
  return text;
}

TEST(LogProperty, AnyInterleavingRebuildsTheTrueModules) {
  for (unsigned seed = 0; seed < 300; ++seed) {
    SCOPED_TRACE(seed);
    bool before = seed % 3 != 0, after = seed % 3 != 1;
    RandomRun run(seed, before, after);
    Steps steps = test::readLogText(run.log);
    ASSERT_EQ(steps.size(), run.truth.size());
    for (size_t index = !before; index + !after < steps.size(); ++index) {
      ASSERT_EQ(test::textOf(*steps[index]), run.truth[index]) << "step " << index;
      if (index > !before)
        ASSERT_EQ(steps[index]->changed, run.truth[index] != run.truth[index - 1]);
    }
  }
}

TEST(LogProperty, ACutInAnyDumpIsMarked) {
  std::string log = RandomRun(1, false, true).log;
  for (size_t end = log.find("x.op"); end != std::string::npos; end = log.find("x.op", end + 1)) {
    auto isMarked = [](const auto &step) {
      return llvm::any_of(step->notes,
                          [](llvm::StringRef note) { return note.contains("cut off"); });
    };
    EXPECT_TRUE(llvm::any_of(test::readLogText(log.substr(0, end + 2)), isMarked)) << end;
    EXPECT_TRUE(isMarked(test::readLogText(log.substr(end + 2)).front())) << end;
  }
}

TEST(LogProperty, DamageKeepsTheReadersSound) {
  for (unsigned seed = 0; seed < 300; ++seed) {
    std::string log = damaged(RandomRun(seed, seed % 2, seed % 4 != 1).log, seed);
    EXPECT_EQ(test::brokenLogProperty(log), "") << seed;
    EXPECT_EQ(test::brokenStructureProperty(log), "") << seed;
  }
}

} // namespace
} // namespace passlens::logs
