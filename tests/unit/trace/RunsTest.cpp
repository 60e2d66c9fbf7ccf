#include "core/runs/Comparison.h"
#include "core/runs/PassReplay.h"
#include "core/runs/Search.h"
#include "tests/unit/trace/Scratch.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/Regex.h"

namespace passlens {
namespace {

constexpr const char *kModule = R"(
func.func private @unused(%i: index) -> index {
  %j = affine.apply affine_map<(d) -> (d * 7)>(%i)
  return %j : index
}
func.func @sums(%x: i32, %i: index) -> (i32, index) {
  %one = arith.constant 1 : i32
  %a = arith.addi %x, %one : i32
  %b = arith.addi %a, %one : i32
  %dead = arith.muli %b, %b : i32
  %c = arith.subi %b, %one : i32
  %j = affine.apply affine_map<(d) -> (d * 3)>(%i)
  return %c, %j : i32, index
}
func.func @only_folds(%x: i32) -> i32 {
  %zero = arith.constant 0 : i32
  %a = arith.addi %x, %zero : i32
  return %a : i32
}
)";

class RunsTest : public ScratchTest {
protected:
  std::shared_ptr<const TraceView> record(const std::string &pipeline) {
    Session session({.path = write("in.mlir", kModule), .pipeline = pipeline});
    session.runToEnd();
    return session.wait().trace;
  }
};

TEST_F(RunsTest, SearchCountsTheLinesThatEachStepPrints) {
  auto trace = record("symbol-dce,cse,canonicalize,lower-affine,cse,convert-to-llvm");
  for (const char *pattern : {"arith", "#map1", "^}$", "i32$", "^", "x*", "llvm\\.(add|mul)"}) {
    SearchResult result = must(searchSteps(*trace, pattern));
    llvm::ArrayRef<MatchChange> changes = result.changes;
    llvm::Regex regex(pattern);
    size_t count = 0;
    for (const auto &step : trace->steps) {
      if (!changes.empty() && changes.front().step == step->index)
        count = changes.consume_front().after;
      std::string text = must(step->text(Literals::Full));
      auto lines = llvm::split(llvm::StringRef(text).drop_back(), '\n');
      EXPECT_EQ(count, llvm::count_if(lines, [&](auto line) { return regex.match(line); }))
          << pattern << " at step " << step->index;
    }
  }
}

TEST_F(RunsTest, APassThatIsRepeatedPairsWithItsFirstRun) {
  Comparison result = must(compareRuns(*record("canonicalize,lower-affine"),
                                       *record("cse,canonicalize,canonicalize,lower-affine")));
  std::vector<std::pair<size_t, size_t>> pairs;
  pairs.reserve(result.rows.size());
  for (const AlignedStep &row : result.rows)
    pairs.emplace_back(row.left, row.right);
  EXPECT_EQ(pairs, decltype(pairs)({{0, 0}, {0, 1}, {1, 2}, {1, 3}, {2, 4}}));
  EXPECT_EQ(result.firstDifference, 1);
  EXPECT_TRUE(result.rows.back().same);
}

TEST_F(RunsTest, TheRewritesOfAPassLeaveNoChangeOut) {
  for (const char *pass : {"canonicalize", "func.func(canonicalize)", "inline", "func.func(cse)",
                           "lower-affine", "convert-arith-to-llvm"}) {
    SCOPED_TRACE(pass);
    auto trace = record(pass);
    PassReplay replay = must(PassReplay::of(*trace, 1, {}));
    RewriteList list = must(replay.list());
    EXPECT_EQ(list.note, "");
    std::string text = must(trace->steps[0]->text(Literals::Full));
    auto expectNext = [&](llvm::StringRef next) {
      EXPECT_EQ(llvm::StringRef(text).rtrim().str(), next.rtrim().str());
    };
    must(replay.diff(list.rewrites, [&](size_t, const diff::Diff &change) {
      expectNext(change.document(diff::Side::Before).text());
      EXPECT_FALSE(change.empty());
      text = change.document(diff::Side::After).text();
    }));
    expectNext(must(trace->steps[1]->text(Literals::Full)));
  }
}

TEST_F(RunsTest, TheRewritesOfALargeFunctionAreAllFoundAndFollowOnEachOther) {
  constexpr size_t kOps = 4000;
  std::string text = "func.func @f(%v0: index) -> index {\n";
  for (size_t index = 0; index < kOps; ++index)
    text +=
        llvm::formatv("%v{0} = affine.apply affine_map<(d) -> (d * 3)>(%v{1})\n", index + 1, index);
  text += llvm::formatv("return %v{0} : index\n}\n", kOps);
  Session session({.path = write("large.mlir", text), .pipeline = "lower-affine"});
  session.runToEnd();
  PassReplay replay = must(PassReplay::of(*session.wait().trace, 1, {}));
  RewriteList list = must(replay.list());
  EXPECT_TRUE(llvm::StringRef(list.note).starts_with("The IR is large")) << list.note;
  ASSERT_EQ(list.rewrites.size(), kOps + 1);
  EXPECT_EQ(list.rewrites[kOps - 1].pattern, "AffineApplyLowering");
  EXPECT_EQ(list.rewrites[kOps - 1].from, list.rewrites[kOps - 2].to);
  must(replay.diff(list.rewrites[kOps - 1], [](size_t, const diff::Diff &change) {
    EXPECT_EQ(change.counts(), diff::Counts{.added = 2});
  }));
}

} // namespace
} // namespace passlens
