#include "core/diff/Output.h"

#include <gmock/gmock.h>
#include <nlohmann/json.hpp>

namespace passlens::diff {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::Not;

Diff diffOf(const std::string &before, const std::string &after) {
  return {ir::Document::read(before), ir::Document::read(after)};
}

std::string printed(const Diff &diff, const PrintOptions &options = {}) {
  std::string text;
  llvm::raw_string_ostream out(text);
  print(diff, out, options);
  return text;
}

std::vector<std::string> marksOfFirstChange(const Diff &diff) {
  MarkedLine line = diff.markedLine(diff.changes().front().begin, Side::After);
  std::vector<std::string> marks;
  marks.reserve(line.changed.size());
  for (ir::Span span : line.changed)
    marks.push_back(span.in(line.text).str());
  return marks;
}

const char *const kBefore = "func.func @f() {\n  %0 = lab.x\n  %1 = lab.y\n  lab.use %0, %0\n}\n";
const char *const kAfter = "func.func @f() {\n  %5 = lab.x\n  %0 = lab.y\n  lab.use %5, %0\n}\n";

TEST(DiffOutput, MarksTheRewiredOperandThoughItsNameIsTheSame) {
  EXPECT_THAT(marksOfFirstChange(diffOf(kBefore, kAfter)), ElementsAre("%0"));
}

TEST(DiffOutput, KeepsAChangeInAHugeConstantInView) {
  std::string half(100000, 'A');
  Diff diff = diffOf("lab.c dense<\"0x" + half + "1" + half + "\">",
                     "lab.c dense<\"0x" + half + "7" + half + "\">");
  EXPECT_THAT(marksOfFirstChange(diff), ElementsAre("7"));
  EXPECT_LT(printed(diff).size(), 500U);
}

TEST(DiffOutput, PrintsUnified) {
  EXPECT_EQ(printed(diffOf(kBefore, kAfter), {.context = 1}), "1 lab.use modified\n"
                                                              "\n@@ f\n"
                                                              "3 3     %0 = lab.y\n"
                                                              "4   -   lab.use %0, %0\n"
                                                              "  4 +   lab.use %5, %0\n"
                                                              "5 5   }\n");
  EXPECT_THAT(printed(diffOf(kBefore, kAfter), {.colour = true}), HasSubstr("\x1B[7m%0\x1B[27m"));
}

TEST(DiffOutput, TextCannotDriveATerminal) {
  Diff diff = diffOf("", "\"lab.\x1B[2J\xFF\"() : () -> ()\n");
  EXPECT_THAT(printed(diff), Not(HasSubstr("\x1B")));
  EXPECT_THAT(toJson(diff).dump(), HasSubstr("\\\\FF"));
}

TEST(DiffOutput, JsonCountsLinesFromOne) {
  nlohmann::json json = toJson(diffOf(kBefore, kAfter), 0);
  EXPECT_EQ(json["modified"], 1);
  EXPECT_EQ(json["hunks"][0]["symbol"], "f");
  EXPECT_EQ(json["hunks"][0]["lines"][1].dump(),
            R"({"after":4,"before":null,"change":"modified","text":"  lab.use %5, %0"})");
}

TEST(DiffOutput, RawIsAUnifiedPatch) {
  EXPECT_EQ(rawDiff("a\n", "a\n", "x", "y"), "");
  EXPECT_EQ(rawDiff("", "a\n", "x", "y"), "--- x\n+++ y\n@@ -0,0 +1,1 @@\n+a\n");
  EXPECT_EQ(rawDiff("a\nb\nc\nd\ne\n", "b\nc\nd\ne", "x", "y", 1),
            "--- x\n+++ y\n@@ -1,2 +1,1 @@\n-a\n b\n@@ -4,2 +3,2 @@\n d\n-e\n+e\n"
            "\\ No newline at end of file\n");
}

} // namespace
} // namespace passlens::diff
