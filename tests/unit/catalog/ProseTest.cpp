#include "core/catalog/Pages.h"

#include <gmock/gmock.h>

namespace passlens::catalog {
namespace {

using testing::ElementsAre;

/// Each block as its depth, marker and text, with `{code}` and `*strong*` spans marked.
std::vector<std::string> outline(llvm::StringRef markdown) {
  std::vector<std::string> lines;
  for (const Block &block : readProse(markdown)) {
    std::string line = std::string(block.depth, '>') + block.marker;
    line += block.kind == Block::Kind::Code      ? "code:"
            : block.kind == Block::Kind::Heading ? "#"
                                                 : "";
    for (const Span &span : block.spans)
      line += span.style == Span::Style::Code     ? "{" + span.text + "}"
              : span.style == Span::Style::Strong ? "*" + span.text + "*"
                                                  : span.text;
    lines.push_back(line);
  }
  return lines;
}

TEST(Prose, JoinsLinesAndKeepsOnlyTheWordsOfLinks) {
  EXPECT_THAT(outline("## Use\nSee [the\nguide](../a.md#b) for `x*y`,\n**now**.\n\nNext"),
              ElementsAre("#Use", "See the guide for {x*y}, *now*.", "Next"));
}

TEST(Prose, AngleBracketsAreText) {
  EXPECT_THAT(outline("A memref<f32> or <b>, if a &lt; b.\n\n<script>x</script>"),
              ElementsAre("A memref<f32> or <b>, if a < b.", "<script>x</script>"));
}

TEST(Prose, CodeKeepsItsLinesAndIndentation) {
  EXPECT_THAT(outline("```mlir\nscf.if %c {\n\n  *x*\n}\n```\n```\n```\nEnd"),
              ElementsAre("code:scf.if %c {\n\n  *x*\n}", "End"));
}

TEST(Prose, ListsNestAndCount) {
  EXPECT_THAT(outline("3. a\n   - b\n   - c\n\n   more\n4. d\n\nEnd"),
              ElementsAre(">3.a", ">>•b", ">>•c", ">more", ">4.d", "End"));
}

TEST(Prose, TablesAreAligned) {
  EXPECT_THAT(outline("| a | b |\n|---|---|\n| `long` | |\n| x | y |\n\nEnd"),
              ElementsAre("code:a     b\nlong\nx     y", "End"));
}

TEST(Prose, ATerminalGetsShortLinesAndNoEscapes) {
  std::string words, printed;
  for (int count = 0; count < 60; ++count)
    words += "word ";
  llvm::raw_string_ostream out(printed);
  print(readProse(words + "\x1B[31m\n```\n\x1B[32m\n```"), out, /*colour=*/false);
  EXPECT_EQ(llvm::StringRef(printed).count("word"), 60U);
  EXPECT_FALSE(llvm::StringRef(printed).contains('\x1B'));
  for (llvm::StringRef line : llvm::split(printed, '\n'))
    EXPECT_LE(line.size(), 100U);
}

} // namespace
} // namespace passlens::catalog
