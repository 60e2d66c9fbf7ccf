#include "core/ir/Folding.h"
#include "core/ir/OpText.h"
#include "core/ir/SymbolTable.h"

#include <gmock/gmock.h>

namespace passlens::ir {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

/// Such as `func.func{lab.a lab.b}`.
std::string outlineOf(const std::string &text) {
  DocumentPtr document = Document::read(text);
  std::string outline;
  std::vector<OpId> open;
  for (OpId id = 0; id <= document->ops.size(); ++id) {
    for (; !open.empty() && document->ops[open.back()].subtreeEnd <= id; open.pop_back())
      outline += '}';
    if (id == document->ops.size())
      break;
    outline += (outline.empty() || outline.back() == '{' ? "" : " ") + document->ops[id].name.str();
    if (document->ops[id].firstRegion != kNone) {
      outline += '{';
      open.push_back(id);
    }
  }
  return outline;
}

/// The lines on which an op's operands are defined.
std::vector<uint32_t> definitionLines(const Document &document, uint32_t line) {
  std::vector<uint32_t> lines;
  for (ValueId value : operandsOf(document, document.opAtLine(line)))
    lines.push_back(document.lineAt(document.refs[document.values[value].definition].text.begin));
  return lines;
}

TEST(Document, IgnoresSyntaxInStringsAndComments) {
  const char *text =
      "func.func @f() { // {\n  lab.say \"} ^bb1: \\\" { %x\"\n  return\n}\nlab.next\n";
  EXPECT_EQ(outlineOf(text), "func.func{lab.say func.return} lab.next");
  EXPECT_EQ(Document::read(text)->blocks.size(), 1U);
}

TEST(Document, TellsRegionsFromDictionariesAndExtents) {
  EXPECT_EQ(outlineOf("%0 = lab.a {k = {j}} : tensor<?xf32>{%n}\n"
                      "\"lab.b\"() <{p = 1}> ({\n\"lab.c\"() : () -> ()\n}, {\n}) {q} : () -> ()\n"
                      "lab.d { lab.yield }\n"),
            "lab.a lab.b{lab.c} lab.d{lab.yield}");
}

TEST(Document, ReadsTerminatorsAndAliasesOfSeveralLines) {
  const char *text = "#all = #util.composite<8xi8, [\n  dense<1> : vector<8xi8>,\n]>\n"
                     "func.func @f(%x: i32) {\n  cf.switch %x : i32, [\n    default: ^bb1,\n    4: "
                     "^bb2(%x : i32)\n  ]\n"
                     "^bb1:\n  lab.use #all\n^bb2(%y: i32):\n  return\n}\n";
  EXPECT_EQ(outlineOf(text), "func.func{cf.switch lab.use func.return}");
  DocumentPtr document = Document::read(text);
  EXPECT_EQ(document->blocks.size(), 3U);
  EXPECT_EQ(document->definitions.at(0).lastLine, 2U);
  EXPECT_EQ(document->ops[1].lastLine, 7U);
}

TEST(Document, ResolvesUsesBeforeDefinitionsAndReusedNames) {
  DocumentPtr document = Document::read("hw.module @m(%in: i1) {\n"
                                        "  %0 = lab.reg %1, %in\n"
                                        "  %1 = lab.not %0\n"
                                        "  scf.for %i = %0 to %1 {\n  }\n"
                                        "  scf.for %i = %0 to %1 {\n"
                                        "    lab.use %i\n  }\n}\n");
  EXPECT_THAT(definitionLines(*document, 1), ElementsAre(2, 0));
  EXPECT_THAT(definitionLines(*document, 6), ElementsAre(5));
}

TEST(Document, FindsOddSymbols) {
  DocumentPtr document = Document::read("module {\n flow.executable @main$async_dispatch_0 {\n"
                                        "  func.func @\"a-b c\"() {\n  }\n }\n}\n");
  SymbolTable symbols(*document);
  EXPECT_THAT(symbols.find("a-b c"), ElementsAre(2));
  EXPECT_EQ(symbols.lookUp("@main$async_dispatch_0::@\"a-b c\"", 0), 2U);
}

TEST(Document, NestedLocationsAreNotContent) {
  DocumentPtr document = Document::read("lab.op loc(fused<\"x\">[callsite(\"a)\"(#loc) at #loc), "
                                        "unknown])\nlab.op\n#loc = loc(\"f\":1:2)\n");
  ASSERT_EQ(document->ops.size(), 2U);
  EXPECT_EQ(document->ops[0].fingerprint, document->ops[1].fingerprint);
  EXPECT_NE(document->ops[0].locationFingerprint, document->ops[1].locationFingerprint);
}

TEST(Document, LineEndsAndByteOrderMarkMakeNoDifference) {
  EXPECT_EQ(Document::read("\xEF\xBB\xBFlab.a {\r\n lab.b\r\n}")->ops.at(0).fingerprint,
            Document::read("lab.a {\n lab.b\n}\n")->ops.at(0).fingerprint);
}

TEST(Document, OneBadLineCostsThatLine) {
  EXPECT_EQ(outlineOf("lab.f {\n  %0 = lab.a (%x, [\"cut\n  %1 = lab.b\n}\nlab.c\n"),
            "lab.f{lab.a lab.b} lab.c");
}

TEST(Document, SurvivesDeepNesting) {
  std::string text;
  for (int depth = 0; depth < 100000; ++depth)
    text += "lab.nest {\n";
  EXPECT_EQ(Document::read(text)->ops.back().parent, 99998U);
}

TEST(Document, FoldsAHugeConstant) {
  std::string line =
      "%0 = arith.constant dense<\"0x" + std::string(5000000, 'F') + "\"> : tensor<?xi8>";
  EXPECT_EQ(outlineOf(line), "arith.constant");
  EXPECT_THAT(foldLine(line), HasSubstr("…5.0 MB…"));
  EXPECT_LT(foldLine(line).size(), 200U);
}

} // namespace
} // namespace passlens::ir
