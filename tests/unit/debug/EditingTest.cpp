#include "core/debug/PassCompletion.h"
#include "core/debug/TextBuffer.h"
#include "tests/unit/trace/Scratch.h"

#include <gmock/gmock.h>

#include <random>

namespace passlens::debug {
namespace {

using Motion = TextBuffer::Motion;
using testing::ElementsAre;
using testing::HasSubstr;

TEST(TextBuffer, MovesAndErasesByWholeCharactersAndWords) {
  TextBuffer buffer("  %größe = a\nb");
  buffer.moveTo({0, 6});
  EXPECT_EQ(buffer.caret().offset, 5U);
  buffer.erase(Motion::Right);
  EXPECT_EQ(buffer.line(0), "  %grße = a");
  buffer.move(Motion::WordRight);
  buffer.erase(Motion::WordLeft);
  EXPECT_EQ(buffer.line(0), "  % = a");
  buffer.breakLine();
  EXPECT_EQ(buffer.text(), "  %\n   = a\nb");
}

TEST(TextBuffer, CommentsGoAndComeBack) {
  TextBuffer buffer("  a\n\n  b");
  buffer.selectAll();
  buffer.toggleComment();
  EXPECT_EQ(buffer.text(), "  // a\n\n  // b");
  buffer.toggleComment();
  EXPECT_EQ(buffer.text(), "  a\n\n  // b");
}

TEST(TextBuffer, AnyEditsAgreeWithAStringAndCanBeUndone) {
  const std::vector<std::string> pieces{"", "x", "\n", "ab\ncd", "\n\n", "y z\n"};
  std::mt19937 random(1); // NOLINT(bugprone-random-generator-seed): a test must repeat.
  for (int round = 0; round < 200; ++round) {
    std::string start = "one\ntwo\n", expected = start;
    TextBuffer buffer(start);
    auto placeOf = [&](size_t at) {
      llvm::StringRef before = llvm::StringRef(expected).take_front(at);
      return TextBuffer::Place{before.count('\n'), at - (before.rfind('\n') + 1)};
    };
    for (int edit = 0; edit < 12; ++edit) {
      size_t one = random() % (expected.size() + 1), other = random() % (expected.size() + 1);
      buffer.moveTo(placeOf(one));
      buffer.moveTo(placeOf(other), /*selects=*/true);
      const std::string &piece = pieces[random() % pieces.size()];
      expected.replace(std::min(one, other), std::max(one, other) - std::min(one, other), piece);
      if (random() % 3)
        buffer.insert(piece);
      else
        buffer.replaceAll(expected);
      ASSERT_EQ(buffer.text(), expected);
    }
    while (buffer.isEdited())
      buffer.undo();
    ASSERT_EQ(buffer.text(), start);
    for (int edit = 0; edit < 12; ++edit)
      buffer.redo();
    ASSERT_EQ(buffer.text(), expected);
  }
}

const std::vector<catalog::PassDoc> passes{
    {.argument = "canonicalize",
     .options = {{"region-simplify", "enum", {}, "", {{"normal"}, {"aggressive"}}},
                 {"top-down", "bool"}}},
    {.argument = "cse", .summary = "Eliminate common sub-expressions"},
    {.argument = "loop-cse", .anchor = "func.func"},
};

std::vector<std::string> offered(llvm::StringRef typed) {
  std::vector<std::string> texts;
  for (const Completion &choice : complete(passes, typed).choices)
    texts.push_back(choice.text);
  return texts;
}

TEST(PassCompletion, OffersPassesOptionsAndValues) {
  EXPECT_THAT(offered("cs"), ElementsAre("cse", "loop-cse"));
  EXPECT_THAT(offered("--can"), ElementsAre("canonicalize"));
  EXPECT_THAT(offered("cse,func.func(common"), ElementsAre("cse,func.func(cse"));
  EXPECT_THAT(offered("canonicalize{top"), ElementsAre("canonicalize{top-down="));
  EXPECT_THAT(offered("canonicalize{top-down=true region-simplify=ag"),
              ElementsAre("canonicalize{top-down=true region-simplify=aggressive"));
  EXPECT_TRUE(complete(passes, "cse").isWhole);
  EXPECT_FALSE(complete(passes, "cs").isWhole);
}

TEST(PassCompletion, ReadsWhatWasTyped) {
  std::vector<PassInfo> read =
      must(readTypedPasses(passes, "loop-cse,any(canonicalize{top-down=1"));
  ASSERT_EQ(read.size(), 2U);
  EXPECT_EQ(read[0].spelling(), "func.func(loop-cse)");
  EXPECT_EQ(read[1].spelling(), "any(canonicalize{top-down=1})");
  EXPECT_THAT(llvm::toString(readTypedPasses(passes, "cse{deep=1}").takeError()),
              HasSubstr("no option 'deep'"));
  EXPECT_THAT(llvm::toString(readTypedPasses(passes, "csee").takeError()),
              HasSubstr("no pass 'csee'"));
}

} // namespace
} // namespace passlens::debug
