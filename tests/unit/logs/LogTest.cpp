#include "tests/fuzz/LogProperties.h"

#include <gmock/gmock.h>

namespace passlens::logs {
namespace {

using test::readLogText;
using test::textOf;
using testing::Contains;
using testing::HasSubstr;
using testing::IsEmpty;
using testing::Not;

std::string header(llvm::StringRef moment, llvm::StringRef pass) {
  return ("// -----// IR Dump " + moment + " P (" + pass + ") //----- //\n").str();
}
std::string top(llvm::StringRef moment, llvm::StringRef pass, llvm::StringRef ir) {
  return header(moment, pass) + ir.str() + "\n\n";
}
std::string nested(llvm::StringRef moment, llvm::StringRef pass, llvm::StringRef ir) {
  return header(moment, pass) + ir.str() + "\n";
}

TEST(Header, ReadsEachGeneration) {
  auto fields = [](llvm::StringRef line) -> std::string {
    std::optional<Header> read = parseHeader(line);
    return !read ? "none"
                 : llvm::formatv("{0}|{1}|{2}|{3}|{4}|{5}", read->moment == Moment::Failed,
                                 read->name, read->argument, read->options, read->scopeOp,
                                 read->scopeSymbol)
                       .str();
  };
  EXPECT_EQ(fields("// *** IR Dump After a::B ***"), "false|a::B||||");
  EXPECT_EQ(fields("// *** IR Dump After CSE Failed *** ('func' operation: @f)"),
            "true|CSE|||func|f");
  EXPECT_EQ(fields("// -----// IR Dump Before (anonymous namespace)::P //----- //"),
            "false|(anonymous namespace)::P||||");
  EXPECT_EQ(fields("// -----// IR Dump After V () //----- //"), "false|V||||");
  EXPECT_EQ(
      fields("// -----// IR Dump After C Failed (c) ('tt.func' operation: @max(1,) x) //----- //"),
      "true|C|c||tt.func|max(1,) x");
  EXPECT_EQ(fields("// -----// IR Dump After a::C: c{  n=1 p={x(y)}} ('m.m' operation) //----- //"),
            "false|a::C|c|n=1 p={x(y)}|m.m|");
  EXPECT_EQ(fields("// -----// IR Dump After C Failed: c //----- //"), "true|C|c|||");
  EXPECT_EQ(fields("// -----// IR Dump After V:  //----- //"), "false|V||||");

  EXPECT_EQ(fields("// *** IR Dump After Pattern Application ***"), "none");
  EXPECT_EQ(fields("; *** IR Dump After SROAPass on f ***"), "none");
  EXPECT_EQ(fields("  x.y {a = \"// -----// IR Dump After C (c) //----- //\"}"), "none");
}

TEST(Rebuilding, OtherNumbersForValuesAreNoChangeButOtherUsesAre) {
  auto changes = [](const std::string &body) {
    return readLogText(
               top("After", "a",
                   "module {\n  x.func @f() {\n    %4, %5 = x.a\n    x.b %4, \"%d\"\n  }\n}\n") +
               nested("After", "b", "x.func @f() {\n  %0, %1 = x.a\n  " + body + "\n}\n"))
        .back()
        ->changed;
  };
  EXPECT_FALSE(changes("x.b %0, \"%d\""));
  EXPECT_TRUE(changes("x.b %1, \"%d\""));
  EXPECT_TRUE(changes("x.b %0, \"%s\""));
}

TEST(Rebuilding, AHeaderNamesItsFunctionWithoutEscapes) {
  auto dump = [](const std::string &symbol, const std::string &first, const std::string &second) {
    return "// -----// IR Dump After P (p) ('x.func' operation: @" + symbol + ") //----- //\n" +
           "module {\n  x.func @a() {\n    " + first + "\n  }\n  x.func @\"\\C3\\A9\"() {\n    " +
           second + "\n  }\n}\n\n\n";
  };
  EXPECT_EQ(readLogText(dump("a", "x.new", "x.old") + dump("é", "x.new", "x.new")).size(), 2U);
}

TEST(Rebuilding, TheRunsOfAPassShareItsDescriptionAcrossCompilations) {
  std::string run = top("After", "a", "module {\n}\n") + top("After", "b", "module {\n  x.y\n}\n");
  Steps steps = readLogText(run + run);
  ASSERT_EQ(steps.size(), 6U);
  EXPECT_EQ(&steps[1]->pass, &steps[4]->pass);
  EXPECT_EQ(steps[1]->phase(), "");
  EXPECT_EQ(steps[4]->info().pass.phase, "compilation 2");
}

TEST(Rebuilding, AnOpThatOnlySpellsOutItsAliasesIsUnchanged) {
  std::string aliases =
      "#inner = #x.unit<\"the only unit\">\n#target = #x.target<\"cpu\", [#inner]>\n";
  auto function = [](llvm::StringRef indent, llvm::StringRef target, llvm::StringRef op) {
    return llvm::formatv("{0}x.func @f() target({1}) {{\n{0}  {2}\n{0}}\n", indent, target, op)
        .str();
  };
  llvm::StringRef spelled = R"(<"cpu", [#x.unit<"the only unit">]>)";
  auto module = [&](llvm::StringRef op) {
    return aliases + "module {\n" + function("  ", "#target", op) + "}\n";
  };
  Steps steps = readLogText(
      top("After", "a", module("x.old")) + nested("After", "b", function("", spelled, "x.old")) +
      nested("After", "c", function("", spelled, "x.new")) + top("After", "d", module("x.new")));
  ASSERT_EQ(steps.size(), 5U);
  EXPECT_FALSE(steps[2]->changed);
  EXPECT_TRUE(steps[3]->changed);
  EXPECT_EQ(textOf(*steps[3]), module("x.new"));
  EXPECT_FALSE(steps[4]->changed);
}

TEST(Rebuilding, AnAliasWhoseDefinitionChangesIsAChange) {
  std::string body = "module {\n  x.global @g = #a\n}\n";
  Steps steps = readLogText(top("After", "a", "#a = #x.n<1>\n" + body) +
                            top("After", "b", "#a = #x.n<2>\n" + body));
  EXPECT_TRUE(steps[2]->changed);
}

TEST(Rebuilding, UnnamedOpsAreToldApartByTheirSymbolsOrElseMarked) {
  auto initializer = [](llvm::StringRef indent, llvm::StringRef body) {
    return llvm::formatv("{0}x.initializer {{\n{0}  {1}\n{0}}\n", indent, body).str();
  };
  auto module = [&](llvm::StringRef first, llvm::StringRef second) {
    return "module {\n" + initializer("  ", first) + initializer("  ", second) + "}\n";
  };
  Steps told = readLogText(top("After", "a", module("x.set @a", "x.set @b")) +
                           nested("After", "b", initializer("", "x.put @b")) +
                           nested("After", "b", initializer("", "x.set @a")));
  ASSERT_EQ(told.size(), 3U);
  EXPECT_EQ(textOf(*told[2]), module("x.set @a", "x.put @b"));
  EXPECT_THAT(told[2]->notes, IsEmpty());

  Steps twins = readLogText(top("After", "a", module("x.set", "x.set")) +
                            nested("After", "b", initializer("", "x.put")));
  EXPECT_THAT(twins[2]->notes, Contains(HasSubstr("Several ops are named x.initializer")));
}

TEST(Rebuilding, EqualTwinsTakeTheirTurns) {
  constexpr int kTwins = 40;
  std::string before, after, dumps;
  for (int twin = 0; twin < kTwins; ++twin) {
    before += "  x.initializer {\n    x.keep\n    x.first\n  }\n";
    after += "  x.initializer {\n    x.keep\n    x.third\n  }\n";
    dumps += nested("After", "b", "x.initializer {\n  x.keep\n  x.second\n}\n") +
             nested("After", "c", "x.initializer {\n  x.keep\n  x.third\n}\n");
  }
  Steps steps = readLogText(top("After", "a", "module {\n" + before + "}\n") + dumps);
  ASSERT_EQ(steps.size(), 4U);
  EXPECT_EQ(textOf(*steps[3]), "module {\n" + after + "}\n");
}

TEST(Rebuilding, AContainerTakesInTheFunctionsThatWereDumpedBeforeIt) {
  Steps steps =
      readLogText(nested("After", "a", "x.func @f() {\n  x.old\n}\n") +
                  nested("After", "b", "x.box @b {\n  x.func @f() {\n    x.new\n  }\n}\n"));
  EXPECT_THAT(textOf(*steps[1]), HasSubstr("x.old"));
  EXPECT_THAT(textOf(*steps[2]), Not(HasSubstr("x.old")));
  EXPECT_EQ(steps[2]->lineCount, llvm::StringRef(textOf(*steps[2])).count('\n'));
}

TEST(Rebuilding, AnOrderThatNoOpShowsIsMarked) {
  Steps steps = readLogText(top("After", "a", "module {\n  x.func @f()\n  x.func @g()\n}\n") +
                            nested("After", "b", "x.func @f(i1)\n") +
                            nested("After", "c", "x.func @g(i1)\n"));
  EXPECT_THAT(steps[3]->notes, Contains(HasSubstr("their order is a guess")));
}

TEST(Rebuilding, TheModuleAfterTheLastBeforeDumpIsItsResult) {
  Steps steps =
      readLogText(top("Before", "a", "module {\n  x.old\n}\n") + "module {\n  x.new\n}\n");
  EXPECT_EQ(textOf(*steps[1]), "module {\n  x.new\n}\n");
  EXPECT_THAT(steps[1]->notes, Contains(HasSubstr("taken from the module that follows")));
}

TEST(Rebuilding, WorkBetweenInnerPassesIsThatOfTheirEnclosingPass) {
  auto module = [](const std::string &op) {
    return "module {\n  x.func @f() {\n    " + op + "\n  }\n}\n";
  };
  auto describe = [](const Steps &steps) {
    std::string text;
    for (const auto &step : steps)
      text +=
          llvm::formatv("{0}{1}{2} ", step->index, step->pass.argument, step->changed ? "*" : "");
    return text;
  };
  auto log = [&](bool hasAfterDumps) {
    auto after = [&](llvm::StringRef pass, const std::string &op) {
      return hasAfterDumps ? top("After", pass, module(op)) : "";
    };
    return top("Before", "a", module("x.a")) + after("a", "x.b") +
           top("Before", "b", module("x.b")) + after("b", "x.c") +
           top("Before", "outer", module("x.c")) +
           nested("Before", "first", "x.func @f() {\n  x.c\n}\n") +
           top("Before", "second", module("x.d")) + top("After", "outer", module("x.d"));
  };
  Steps steps = readLogText(log(true));
  ASSERT_THAT(describe(steps), HasSubstr(" 1a* 2b* 3first 4outer* 5second 6outer "));
  EXPECT_THAT(textOf(*steps[3]), HasSubstr("x.c"));
  EXPECT_THAT(textOf(*steps[4]), HasSubstr("x.d"));
  // With After dumps of the outer pass alone, the inner one may well have done it.
  EXPECT_THAT(describe(readLogText(log(false))), HasSubstr(" 3first* 4second 5outer "));
}

TEST(Rebuilding, AnAttributeThatClosesAtTheMarginDoesNotEndTheOp) {
  std::string ir = "x.box @b attributes {o = #x.object<{\n  path = 1\n}>\n} {\n  x.c = #x.list<[\n "
                   "   1\n]>\n}\n";
  Steps steps = readLogText(nested("After", "a", ir) + nested("After", "b", ir));
  EXPECT_THAT(textOf(*steps[1]), HasSubstr("]>\n  }\n"));
  EXPECT_THAT(steps[1]->output, IsEmpty());
}

TEST(Rebuilding, TwoHeadersThatThreadsPrintAtOnceMakeOneStep) {
  std::string f = "x.func @f() {\n}\n", module = "module {\n  x.func @f() {\n  }\n}\n";
  Steps steps =
      readLogText(top("Before", "a", module) + top("After", "a", module) + header("Before", "b") +
                  nested("Before", "b", f) + nested("After", "b", f));
  EXPECT_EQ(steps.size(), 3U);
}

TEST(Rebuilding, AliasesThatDoubleAtEachLevelAreNotExpanded) {
  auto module = [](llvm::StringRef name) {
    std::string text = llvm::formatv("#{0}0 = #x.leaf<1>\n", name);
    for (int level = 1; level <= 80; ++level)
      text += llvm::formatv("#{0}{1} = [#{0}{2}, #{0}{2}]\n", name, level, level - 1);
    return text + "module {\n  x.global @g = #" + name.str() + "80\n}\n";
  };
  Steps steps = readLogText(top("After", "a", module("p")) + top("After", "b", module("q")));
  EXPECT_FALSE(steps[2]->changed);
}

} // namespace
} // namespace passlens::logs
