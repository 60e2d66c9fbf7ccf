#include "core/diff/Diff.h"

#include "llvm/Support/FormatVariadic.h"

#include <gtest/gtest.h>

namespace passlens::diff {
namespace {

std::string summaryOf(const std::string &before, const std::string &after,
                      const MatchOptions &options = {}) {
  return Diff(ir::Document::read(before), ir::Document::read(after), options).summary();
}

std::string function(const std::string &body) {
  return "func.func @f(%a: f32, %b: f32) {\n" + body + "\nreturn\n}\n";
}

std::string replaced(std::string text, const std::string &from, const std::string &to) {
  return text.replace(text.find(from), from.size(), to);
}

/// `%0` to `%length`, each the sum of the one before and `%b`.
std::string chain(int length, const std::function<std::string(int)> &extra) {
  std::string body = "%0 = arith.negf %a : f32\n";
  for (int i = 0; i < length; ++i)
    body += extra(i) + llvm::formatv("%{0} = arith.addf %{1}, %b : f32\n", i + 1, i).str();
  return function(body + "lab.use %" + std::to_string(length));
}

std::string nothing(int) { return ""; }
std::string deadSum(int i) { return llvm::formatv("%dead{0} = arith.addf %{0}, %b : f32\n", i); }

TEST(Diff, OneDeadOpInAChainIsOneChange) {
  std::string clean = chain(1000, nothing);
  for (int place : {0, 500, 999}) {
    std::string withDead = chain(1000, [&](int i) { return i == place ? deadSum(i) : ""; });
    EXPECT_EQ(summaryOf(withDead, clean), "1 arith.addf removed");
    EXPECT_EQ(summaryOf(clean, withDead), "1 arith.addf added");
  }
}

TEST(Diff, ADeadOpThatChangesItsPlaceInAChainLeavesTheChainAlone) {
  auto deadAt = [](int place) {
    return chain(1000, [&](int i) { return i == place ? deadSum(i) : ""; });
  };
  EXPECT_LE(Diff(ir::Document::read(deadAt(10)), ir::Document::read(deadAt(900))).counts().total(),
            2U);
}

TEST(Diff, TwoOpsThatTradePlacesInALongFunctionAreOneMove) {
  auto withPair = [](const char *pair) {
    return chain(1000, [&](int i) { return i == 500 ? pair : ""; });
  };
  EXPECT_EQ(summaryOf(withPair("%x = lab.f %a\n%y = lab.f %b\nlab.use %x, %y\n"),
                      withPair("%y = lab.f %b\n%x = lab.f %a\nlab.use %x, %y\n")),
            "1 lab.f moved");
}

TEST(Diff, ACallThatGetsAnotherArgumentInFrontIsModified) {
  EXPECT_EQ(summaryOf(function("call @g(%a) : (f32) -> ()"),
                      function("%ok = call @g(%b, %a) : (f32, f32) -> i1\nlab.check %ok")),
            "1 lab.check added; 1 modified");
}

TEST(Diff, ManyDeadOpsInAChainWhoseRootChanged) {
  std::string before = chain(1000, [](int i) { return i % 10 == 5 ? deadSum(i) : ""; });
  EXPECT_EQ(summaryOf(before, replaced(chain(1000, nothing), "negf %a", "negf %b")),
            "100 arith.addf removed; 1 modified");
}

TEST(Diff, DeadOpsInAnUnrolledLoopMoveNothing) {
  auto unrolled = [](bool withDead) {
    std::string body;
    for (int i = 0; i < 500; ++i) {
      body +=
          llvm::formatv("%{0} = lab.load\n%s{0} = arith.addf %{0}, %b : f32\nlab.store %s{0}\n", i);
      body += withDead && i % 10 == 3 ? deadSum(i) : "";
    }
    return function(body);
  };
  EXPECT_EQ(summaryOf(unrolled(true), unrolled(false)), "50 arith.addf removed");
  EXPECT_EQ(summaryOf(unrolled(false), unrolled(true)), "50 arith.addf added");
}

TEST(Diff, AShortcutInAChainIsOneChange) {
  std::string before = chain(1000, nothing);
  EXPECT_EQ(summaryOf(before, replaced(before, "addf %700,", "addf %200,")),
            "1 arith.addf modified");
}

TEST(Diff, ShowsSwapsTypesAndAttributes) {
  std::string before = function("%0 = arith.subf %a, %b {lab.k = 1} : f32");
  for (auto [from, to] :
       {std::pair("subf %a, %b", "subf %b, %a"), {"k = 1", "k = 2"}, {"} : f32", "} : f16"}})
    EXPECT_EQ(summaryOf(before, replaced(before, from, to)), "1 arith.subf modified") << to;
}

TEST(Diff, TellsResultsOfOneOpApart) {
  std::string before = function("%0:2 = lab.pair\nlab.use %0#1");
  EXPECT_EQ(summaryOf(before, function("%x, %y = lab.pair\nlab.use %y")), "no change");
  EXPECT_EQ(summaryOf(before, function("%x, %y = lab.pair\nlab.use %x")), "1 lab.use modified");
}

TEST(Diff, ShowsASwapAmongReplacedOperands) {
  EXPECT_EQ(summaryOf(function("%0 = old.x\n%1 = old.y\nlab.sub %0, %1"),
                      function("%0 = new.x\n%1 = new.y\nlab.sub %1, %0")),
            "1 old.x, 1 old.y → 1 new.x, 1 new.y; 1 modified");
}

TEST(Diff, AnAliasMeansItsDefinition) {
  std::string before = "#in = affine_map<(d0) -> (d0)>\n#out = [#in]\n" + function("lab.op #out");
  EXPECT_EQ(summaryOf(before, function("lab.op [affine_map<(d0) -> (d0)>]")), "no change");
  EXPECT_EQ(summaryOf(before, replaced(before, "-> (d0)", "-> (d0 + 1)")), "1 lab.op modified");
}

TEST(Diff, ShowsAChangedResource) {
  std::string before =
      function("%0 = arith.constant dense_resource<w> : tensor<1xi8>") +
      "{-#\n dialect_resources: {\n builtin: {\n w: \"0x0400000001\"\n }\n }\n#-}\n";
  EXPECT_EQ(summaryOf(before, replaced(before, "0001\"", "0002\"")), "1 arith.constant modified");
}

TEST(Diff, ShowsAResourceBehindAnAlias) {
  std::string before = "#w = dense_resource<w>\n" + function("lab.op #w") +
                       "{-#\n dialect_resources: {\n builtin: {\n w: \"0x01\"\n }\n }\n#-}\n";
  EXPECT_EQ(summaryOf(before, replaced(before, "0x01", "0x02")),
            "only aliases or resources differ");
}

TEST(Diff, LocationsCountOnlyOnRequest) {
  std::string before = function("lab.op loc(#loc)") + "#loc = loc(\"a\":1:1)\n";
  std::string after = replaced(before, ":1:1", ":2:1");
  EXPECT_EQ(summaryOf(before, after), "no change");
  EXPECT_EQ(summaryOf(before, after, {.compareLocations = true}), "1 lab.op modified");
}

TEST(Diff, WhatLooksLikeACommentOrALocationCanBePartOfAnAttribute) {
  for (const char *value : {"#lab.url<http://a>", R"([loc("b"), loc("a")])",
                            R"(#lab.at<x loc("a":1:1)>)", R"({inner = [1, loc("a")]})"}) {
    std::string before = function(llvm::formatv("lab.use {{s = {0}}", value));
    std::string after = before;
    after[after.rfind('a')] = 'c';
    EXPECT_EQ(summaryOf(before, after), "1 lab.use modified") << value;
  }
  for (std::string line : {"lab.place loc(\"a\":7:1) -> i1", "lab.place loc(\"a\":7:1) loc(\"b\")",
                           "lab.count #lab.t<num_distinct[7]<>>", "lab.count #lab.t<distinct[7]>"})
    EXPECT_NE(summaryOf(function(line), function(replaced(line, "7", "8"))), "no change") << line;
  EXPECT_EQ(summaryOf(function("lab.less %a < %b loc(\"a\") // one"),
                      function("lab.less %a < %b loc(\"b\") // two")),
            "no change");
}

/// A store for each number, whose scope is that distinct attribute.
std::string storesIn(llvm::ArrayRef<int> scopes, bool withAliases) {
  std::string aliases, body;
  for (int scope : scopes) {
    std::string value = llvm::formatv("#lab.scope<id = distinct[{0}]<>>", scope);
    if (withAliases && aliases.find(value) == std::string::npos)
      aliases += llvm::formatv("#s{0} = {1}\n", scope, value);
    body += "lab.store %a {scope = " + (withAliases ? "#s" + std::to_string(scope) : value) + "}\n";
  }
  return aliases + function(body);
}

TEST(Diff, OnlyTheSharingOfDistinctAttributesCounts) {
  for (bool withAliases : {false, true}) {
    std::string before = storesIn({0, 1, 1, 0, 1}, /*withAliases=*/true);
    EXPECT_EQ(summaryOf(before, storesIn({7, 3, 3, 7, 3}, withAliases)), "no change");
    EXPECT_EQ(summaryOf(before, storesIn({0, 1, 1, 0, 0}, withAliases)), "1 lab.store modified");
    EXPECT_EQ(summaryOf(before, storesIn({0, 1, 1, 0, 2}, withAliases)), "1 lab.store modified");
  }
}

TEST(Diff, ASkippedUnitCanShareADistinctAttribute) {
  auto module = [](int second, uint64_t hash) {
    return UnitText{llvm::formatv("lab.global @f {{s = distinct[0]<>}\n"
                                  "lab.global @g {{s = distinct[{0}]<>}\n",
                                  second),
                    {{0, 1, 10}, {1, 1, hash}}};
  };
  EXPECT_EQ(Diff(module(0, 20), module(1, 30)).summary(), "1 lab.global modified");
}

TEST(Diff, ABlockArgumentBelongsToItsOp) {
  std::string before = function("lab.region {\n^bb0(%x: i32):\nlab.end\n}");
  EXPECT_EQ(summaryOf(before, replaced(before, "i32", "i64")), "1 lab.region modified");
}

const std::string kBody =
    "%0 = arith.mulf %a, %b : f32\n%1 = arith.subf %0, %b : f32\nlab.use %1\n";

TEST(Diff, AWrappedBodyHasMoved) {
  EXPECT_EQ(summaryOf(function(kBody), function("affine.for %i = 0 to 4 {\n" + kBody + "}")),
            "1 affine.for added; 3 moved");
}

TEST(Diff, AnOutlinedOrInlinedBodyHasMoved) {
  std::string outlined =
      function("call @g(%a, %b) : (f32, f32) -> ()") + replaced(function(kBody), "@f", "@g");
  EXPECT_EQ(summaryOf(function(kBody), outlined),
            "1 func.call, 1 func.func, 1 func.return added; 3 moved");
  EXPECT_EQ(summaryOf(outlined, function(kBody)),
            "1 func.call, 1 func.func, 1 func.return removed; 3 moved");
  EXPECT_EQ(summaryOf(function(kBody), replaced(outlined, "@g(%a, %b)", "@g(%b, %a)")),
            "1 func.call, 1 func.func, 1 func.return added; 2 modified; 3 moved");
}

TEST(Diff, ABodyHasMovedThoughItsDeclarationStays) {
  std::string body = "%0 = lab.make\nlab.use %0";
  EXPECT_EQ(
      summaryOf(function("call @g() : () -> ()") + "func.func private @g() {\n" + body + "\n}\n",
                function(body) + "func.func private @g()\n"),
      "1 func.call removed; 1 modified; 2 moved");
}

TEST(Diff, SwappedBranchesHaveMoved) {
  EXPECT_EQ(summaryOf(function("scf.if %a {\nlab.x\n} else {\nlab.y\n}"),
                      function("scf.if %a {\nlab.y\n} else {\nlab.x\n}")),
            "1 lab.x, 1 lab.y moved");
}

TEST(Diff, SplittingABlockMovesNothing) {
  std::string before = chain(100, nothing);
  EXPECT_EQ(
      summaryOf(before, chain(100, [](int i) { return i == 9 ? "cf.br ^next\n^next:\n" : ""; })),
      "1 cf.br added");
}

TEST(Diff, ConvertingASignatureLeavesTheUsersAlone) {
  std::string after = replaced(chain(500, nothing), "func.func @f(%a: f32, %b: f32) {",
                               "llvm.func @f(%p: i32, %q: i32, %a: f32) {\n%b = lab.cast %p, %q");
  EXPECT_EQ(summaryOf(chain(500, nothing), replaced(after, "return", "llvm.return")),
            "1 func.func, 1 func.return → 1 lab.cast, 1 llvm.func, 1 llvm.return");
}

TEST(Diff, ARenamedFunctionIsOneChange) {
  std::string other = replaced(function("lab.op"), "@f", "@other");
  EXPECT_EQ(summaryOf(other + function(kBody), other + replaced(function(kBody), "@f", "@g")),
            "1 func.func modified");
}

TEST(Diff, RecordedIdentitiesDecideAmongEquals) {
  Diff diff(ir::Document::read(function("lab.op\nlab.op")), ir::Document::read(function("lab.op")),
            {.beforeIdentities = {{1, 7}, {2, 8}}, .afterIdentities = {{1, 8}}});
  const std::vector<Link> &links = diff.matching().before.ops;
  EXPECT_EQ(links[1].partner, ir::kNone);
  EXPECT_EQ(links[2].partner, 1U);
  EXPECT_TRUE(links[2].exact);
  EXPECT_FALSE(links[3].exact);
}

TEST(Diff, SkipsEqualUnitsAndKeepsTheirRows) {
  std::string same = replaced(function(kBody), "@f", "@same");
  Diff diff(UnitText{same + function("lab.x"), {{0, 7, 100}, {7, 4, 200}}},
            UnitText{same + function("lab.y"), {{0, 7, 100}, {7, 4, 300}}});
  EXPECT_TRUE(diff.document(Side::After).ops.front().skipped);
  EXPECT_EQ(diff.summary(), "1 lab.x → 1 lab.y");
  EXPECT_EQ(diff.rows().size(), 11U);
  EXPECT_EQ(diff.partnerLine(Side::Before, 3), 3U);
}

TEST(Diff, RestrictsToASymbol) {
  Diff diff(ir::Document::read(function("lab.x") + replaced(function("lab.y"), "@f", "@g")),
            ir::Document::read(function("") + replaced(function(""), "@f", "@g")));
  EXPECT_EQ(llvm::toString(diff.restrictToSymbol("h")),
            "there is no symbol 'h' at this step; the nearest are: f, g");
  ASSERT_FALSE(diff.restrictToSymbol("@g"));
  EXPECT_EQ(diff.summary(), "1 lab.y removed");
  EXPECT_EQ(diff.rows().front().before.line, 4U);
}

} // namespace
} // namespace passlens::diff
