#include "core/history/History.h"

#include "core/history/Census.h"
#include "core/sources/Session.h"
#include "tests/unit/trace/Scratch.h"

#include <gmock/gmock.h>

namespace passlens::history {
namespace {

using testing::ElementsAre;
using testing::Pair;

constexpr const char *kModule = R"(
  func.func @other(%x: f32) -> f32 { return %x : f32 }
  func.func @f(%x: index, %m: memref<?xindex>) {
    %a = affine.apply affine_map<(d) -> (d * 3 + 1)>(%x)
    %b = arith.divui %a, %x : index
    %c = arith.divui %a, %x : index
    %d = arith.subi %b, %c : index
    memref.store %d, %m[%x] : memref<?xindex>
    return
  })";

/// Both kinds of evidence must tell the same story of these small modules.
struct HistoryTest : ScratchTest, testing::WithParamInterface<Evidence> {
  void open(const std::string &text, std::optional<std::string> pipeline = std::nullopt) {
    Session session({.path = write("source", text), .pipeline = std::move(pipeline)});
    session.runToEnd();
    trace = session.wait().trace;
  }

  Lineage lineage() { return {trace->steps, cache, {}, GetParam()}; }

  std::vector<std::string> linesOf(size_t step) const {
    std::string text = must(trace->steps.at(step)->text(Literals::Full));
    std::vector<std::string> lines;
    for (llvm::StringRef line : llvm::split(text, '\n'))
      lines.push_back(line.trim().str());
    return lines;
  }

  Place find(size_t step, llvm::StringRef text) const {
    std::vector<std::string> lines = linesOf(step);
    auto found = llvm::find_if(lines, [&](llvm::StringRef line) { return line.contains(text); });
    return {step, static_cast<uint32_t>(found - lines.begin())};
  }

  std::vector<std::string> story(Place place) {
    std::vector<std::string> sentences;
    for (const Event &event : must(historyAt(lineage(), place)).events)
      sentences.push_back(
          llvm::formatv("{0} {1} {2}", event.step, event.op.name, event.describe()));
    return sentences;
  }

  std::shared_ptr<const TraceView> trace;
  LinkCache cache;
};

TEST_P(HistoryTest, LeadsFromTheInputToTheEnd) {
  open(kModule, "lower-affine,symbol-dce,convert-arith-to-llvm");
  Place product = find(2, "arith.muli");
  EXPECT_THAT(story(product),
              ElementsAre("0 affine.apply in the input",
                          "1 affine.apply became 2 arith.constant, arith.addi, arith.muli",
                          "1 arith.muli created from affine.apply",
                          testing::StartsWith("3 arith.muli became "),
                          "3 llvm.mul created from arith.muli"));
  History history = must(historyAt(lineage(), product));
  EXPECT_EQ(history.events[history.start].step, 1U);
  EXPECT_EQ(history.events[history.end.value_or(0)].step, 3U);
  EXPECT_EQ(history.inputLine, find(0, "affine.apply").line);
}

TEST_P(HistoryTest, TellsOfChangesButNotOfNewNames) {
  open(kModule, "lower-affine,cse");
  EXPECT_THAT(story(find(0, "arith.subi")),
              ElementsAre("0 arith.subi in the input", "2 arith.subi modified"));
  EXPECT_THAT(story(find(2, "memref.store")), ElementsAre("0 memref.store in the input"));
  EXPECT_THAT(story(find(0, "%2 = arith.divui")),
              ElementsAre("0 arith.divui in the input",
                          "2 arith.divui erased; its uses went to the arith.divui on line 10"));
}

TEST_P(HistoryTest, GoesOnWithTheTwinOfADuplicateButNotWithWhatAnOpFoldsTo) {
  open(R"(func.func @f(%x: i32, %y: i32) -> (i32, i32, i32) {
            %zero = arith.constant 0 : i32
            %a = arith.muli %x, %y : i32
            %b = arith.addi %a, %y : i32
            %c = arith.muli %x, %y : i32
            %d = arith.addi %c, %y : i32
            %e = arith.subi %b, %zero : i32
            %dead = arith.xori %x, %y : i32
            return %b, %d, %e : i32, i32, i32
          })",
       "cse,canonicalize,convert-arith-to-llvm");
  EXPECT_THAT(story(find(0, "%2 = arith.muli")),
              ElementsAre("0 arith.muli in the input",
                          "1 arith.muli erased; its uses went to the arith.muli on line 4",
                          "3 arith.muli became llvm.mul", "3 llvm.mul created from arith.muli"));
  EXPECT_THAT(story(find(0, "arith.subi")),
              ElementsAre("0 arith.subi in the input",
                          "2 arith.subi erased; its uses went to the arith.addi on line 4"));
  EXPECT_THAT(story(find(0, "arith.xori")),
              ElementsAre("0 arith.xori in the input", "1 arith.xori erased"));
  EXPECT_EQ(must(lineage().follow(find(0, "arith.subi"), 2)).line, std::nullopt);
}

TEST_P(HistoryTest, FindsAllDescendantsAndTheWayBack) {
  open(kModule, "lower-affine,cse");
  Place apply = find(0, "affine.apply");
  Whereabouts later = must(lineage().follow(apply, 2));
  std::vector<std::string> lines = linesOf(2), found;
  for (uint32_t line : later.descendants)
    found.push_back(llvm::StringRef(lines[line]).split("= ").second.split(' ').first.str());
  EXPECT_THAT(found, ElementsAre("arith.constant", "arith.muli", "arith.constant", "arith.addi"));
  EXPECT_EQ(later.line, find(2, "arith.addi").line);
  EXPECT_EQ(must(lineage().follow(find(2, "arith.muli"), 0)).line, apply.line);
  EXPECT_EQ(must(lineage().follow(find(0, "%2 = arith.divui"), 2)).line,
            find(2, "arith.divui").line);
  EXPECT_EQ(must(lineage().follow(find(0, "@other"), 2)).line, find(2, "@other").line);
}

TEST_P(HistoryTest, FollowsAnOpOutOfItsLoop) {
  open(R"(func.func @f(%n: index, %m: memref<?xindex>) {
            affine.for %i = 0 to %n {
              %0 = arith.muli %n, %n : index
              memref.store %0, %m[%i] : memref<?xindex>
            }
            return
          })",
       "loop-invariant-code-motion,lower-affine");
  EXPECT_THAT(story(find(0, "arith.muli")),
              ElementsAre("0 arith.muli in the input", "1 arith.muli moved"));
  EXPECT_EQ(must(lineage().follow(find(0, "affine.for"), 2)).line, find(2, "scf.for").line);
}

TEST_P(HistoryTest, ABodyThatWasNotPrintedComesFromItsOp) {
  open(R"(func.func @f(%m: memref<4x4xf32>, %n: memref<4x4xf32>) {
            linalg.matmul ins(%m, %m : memref<4x4xf32>, memref<4x4xf32>) outs(%n : memref<4x4xf32>)
            return
          })",
       "linalg-generalize-named-ops");
  EXPECT_THAT(story(find(1, "arith.mulf")),
              testing::Contains("1 arith.mulf created from linalg.matmul"));
}

TEST_P(HistoryTest, WhatALoweringAddsComesFromItsOp) {
  open(R"(func.func @f(%n: index, %m: memref<?xindex>, %ok: i1) {
            %one = arith.constant 1 : index
            scf.for %i = %one to %n step %one {
              %0 = arith.muli %i, %i : index
              memref.store %0, %m[%i] : memref<?xindex>
            }
            cf.assert %ok, "not ok"
            return
          })",
       "convert-scf-to-cf,convert-to-llvm");
  EXPECT_THAT(story(find(1, "arith.addi")), testing::Contains("1 arith.addi created from scf.for"));
  EXPECT_THAT(story(find(2, "llvm.extractvalue")),
              testing::Contains("2 llvm.extractvalue created from memref.store"));
  EXPECT_THAT(story(find(2, "llvm.mlir.global")),
              testing::Contains("2 llvm.mlir.global created from cf.assert"));
}

TEST_P(HistoryTest, FollowsAnOpIntoItsCallerAndBack) {
  open(R"(func.func @callee(%x: i32) -> i32 {
            %0 = arith.muli %x, %x : i32
            %1 = arith.subi %0, %x : i32
            return %1 : i32
          }
          func.func @caller(%x: i32) -> i32 {
            %0 = call @callee(%x) : (i32) -> i32
            return %0 : i32
          })",
       "inline,symbol-privatize{exclude=caller},symbol-dce");
  EXPECT_EQ(must(historyAt(lineage(), find(3, "arith.muli"))).inputLine,
            find(0, "arith.muli").line);
  EXPECT_THAT(story(find(0, "arith.muli")),
              ElementsAre("0 arith.muli in the input", "1 arith.muli gave rise to arith.muli",
                          "3 arith.muli became arith.muli"));
  EXPECT_EQ(must(lineage().follow(find(0, "arith.subi"), 3)).line, find(3, "arith.subi").line);
}

TEST_P(HistoryTest, BlamesNoPassForWhatALogLeavesOut) {
  open("// -----// IR Dump After CSE (cse) //----- //\nfunc.func @f() {\n  lab.op\n  return\n}\n");
  History history = must(historyAt(lineage(), find(1, "lab.op")));
  EXPECT_FALSE(history.exact);
  EXPECT_EQ(history.events[history.start].kind, Event::Kind::FirstSeen);
  EXPECT_EQ(history.inputLine, std::nullopt);
}

INSTANTIATE_TEST_SUITE_P(, HistoryTest, testing::Values(Evidence::Any, Evidence::TextOnly));

using CensusTest = ScratchTest;

TEST_F(CensusTest, CountsByDialectAsStepsArrive) {
  Session session({.path = write("m.mlir", kModule), .pipeline = "symbol-dce,lower-affine,cse"});
  session.runToEnd();
  std::shared_ptr<const TraceView> trace = session.wait().trace;
  CensusTaker taker;
  EXPECT_EQ(must(taker.take(StepRange(trace->steps).take_front(2))).largestGrowth, std::nullopt);
  Census census = must(taker.take(trace->steps));
  EXPECT_THAT(census.counts[0], ElementsAre(Pair("affine", 1), Pair("arith", 3), Pair("builtin", 1),
                                            Pair("func", 4), Pair("memref", 1)));
  EXPECT_THAT(census.totals, ElementsAre(10, 10, 13, 12));
  EXPECT_EQ(census.largestGrowth, 2U);
  EXPECT_EQ(census.dialects.front(), "arith");
}

TEST_F(CensusTest, RanksDialectsPastTheBareModuleThatALogStartsWith) {
  Session session({.path = write("a.log", "// -----// IR Dump After CSE (cse) //----- //\n"
                                          "func.func @f() {\n  return\n}\n")});
  session.runToEnd();
  std::shared_ptr<const TraceView> trace = session.wait().trace;
  EXPECT_THAT(must(CensusTaker().take(trace->steps)).dialects, ElementsAre("func", "builtin"));
}

} // namespace
} // namespace passlens::history
