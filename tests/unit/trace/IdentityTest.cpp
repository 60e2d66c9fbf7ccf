#include "core/sources/Session.h"
#include "tests/unit/trace/Scratch.h"

#include <gmock/gmock.h>

#include <set>

namespace passlens {
namespace {

struct KnownOp {
  std::string line;
  OpId id, origin;
  SourceLocation location;
};

struct IdentityTest : ScratchTest {
  void record(const std::string &module, const std::string &pipeline) {
    Session session({.path = write("m.mlir", module), .pipeline = pipeline});
    session.runToEnd();
    trace = session.wait().trace;
    if (const Step *failure = trace->failure())
      throw std::runtime_error(failure->diagnostics.at(0).str());
  }

  /// The ops of a step whose first line holds `text`.
  std::vector<KnownOp> find(size_t step, llvm::StringRef text) const {
    std::vector<KnownOp> found;
    auto snapshot = must(trace->steps.at(step)->snapshot());
    for (const Snapshot::UnitPtr &unit : snapshot->units()) {
      std::string whole = must(snapshot->text(*unit, Literals::Folded));
      auto lines = llvm::to_vector(llvm::split(whole, '\n'));
      OpTable table = must(snapshot->ops(*unit));
      for (const OpRecord &op : table.ops)
        if (lines[op.line].contains(text))
          found.push_back({lines[op.line].str(), op.id, op.origin, table.locations[op.location]});
    }
    return found;
  }

  KnownOp only(size_t step, llvm::StringRef text) const {
    std::vector<KnownOp> found = find(step, text);
    EXPECT_EQ(found.size(), 1U) << text.str();
    return found.at(0);
  }

  std::shared_ptr<const TraceView> trace;
};

TEST_F(IdentityTest, OpsAreFollowedWhateverTheirLocation) {
  for (const char *location : {"", "loc(unknown)", R"(loc("a.py":1:1))", R"(loc("name"))",
                               R"(loc(fused["a", "b"]))", R"(loc(callsite("a" at "b")))"}) {
    SCOPED_TRACE(location);
    record(llvm::formatv(R"(func.func @f(%x: i32) -> i32 {{
                              %a = arith.addi %x, %x : i32 {0}
                              %b = arith.muli %a, %x : i32 {0}
                              return %b : i32 {0}
                            })",
                         location),
           "convert-arith-to-llvm");
    EXPECT_EQ(only(1, "llvm.add").origin, only(0, "arith.addi").id);
    EXPECT_EQ(only(1, "llvm.mul").origin, only(0, "arith.muli").id);
    EXPECT_EQ(only(1, "return").id, only(0, "return").id);
    EXPECT_EQ(only(1, "llvm.mul").location.str(), only(0, "arith.muli").location.str());
  }
}

// Lowering frees ops and makes others at the same addresses.
TEST_F(IdentityTest, EachLoweredOpComesFromItsOwnLine) {
  constexpr size_t count = 200;
  std::string module = "func.func @f(%v0: index) -> index {\n";
  for (size_t index = 0; index < count; ++index)
    module += llvm::formatv("%v{0} = affine.apply affine_map<(d) -> (d * 3 + 1)>(%v{1})\n",
                            index + 1, index);
  record(module + llvm::formatv("return %v{0} : index }", count).str(),
         "lower-affine,convert-arith-to-llvm");

  auto applies = find(0, "affine.apply"), products = find(1, "arith.muli"),
       lowered = find(2, "llvm.mul");
  ASSERT_EQ(lowered.size(), count);
  for (size_t index = 0; index < count; ++index) {
    EXPECT_EQ(products.at(index).origin, applies.at(index).id);
    EXPECT_EQ(lowered[index].origin, products[index].id);
    EXPECT_EQ(lowered[index].location.line, index + 2);
  }
  std::set<OpId> ids;
  for (const KnownOp &op : find(2, ""))
    EXPECT_TRUE(ids.insert(op.id).second) << op.line;
}

TEST_F(IdentityTest, InlinedCopiesComeFromTheCalleeAndNameTheCall) {
  record(R"(func.func @callee(%x: i32) -> i32 {
              %0 = arith.muli %x, %x : i32
              return %0 : i32
            }
            func.func @caller(%x: i32) -> i32 {
              %0 = call @callee(%x) : (i32) -> i32
              return %0 : i32
            })",
         "inline");
  auto copies = find(1, "arith.muli");
  ASSERT_EQ(copies.size(), 2U);
  EXPECT_EQ(copies[0].id, only(0, "arith.muli").id);
  EXPECT_EQ(copies[1].origin, copies[0].id);
  EXPECT_THAT(copies[1].location.full, testing::StartsWith("callsite("));
  EXPECT_THAT(trace->steps[1]->merges,
              testing::ElementsAre(std::pair(copies[1].id, only(0, "call @").id)));
}

TEST_F(IdentityTest, SurvivesTheLossOfLocations) {
  record("func.func @f(%x: i32) -> i32 { %0 = arith.addi %x, %x : i32 return %0 : i32 }",
         "strip-debuginfo,convert-arith-to-llvm");
  EXPECT_FALSE(trace->steps[1]->changed);
  EXPECT_EQ(only(1, "arith.addi").location.str(), "");
  EXPECT_EQ(only(2, "llvm.add").origin, only(0, "arith.addi").id);
}

TEST_F(IdentityTest, LinesStayRightAfterAnAttributeThatSpansLines) {
  record("\"foreign.op\"() {raw = #foreign<a\n  b\nc>} : () -> ()\nfunc.func @f() { return }", "");
  EXPECT_EQ(only(0, "return").location.line, 4U);
  EXPECT_EQ(only(0, "func.func").location.column, 1U);
}

} // namespace
} // namespace passlens
