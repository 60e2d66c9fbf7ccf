#include "core/diff/Diff.h"
#include "tests/unit/analysis/RandomProgram.h"

#include "llvm/ADT/StringExtras.h"

#include <gtest/gtest.h>

namespace passlens::ir {
namespace {

/// All that the reader found, with places as lines and columns.
std::string tablesOf(const std::string &text) {
  DocumentPtr document = Document::read(text);
  std::string tables;
  llvm::raw_string_ostream out(tables);
  auto put = [&](auto... fields) {
    ((out << fields << ' '), ...);
    out << '\n';
  };
  auto column = [&](size_t offset) {
    return offset - document->lineSpan(document->lineAt(offset)).begin;
  };
  for (const Op &op : document->ops)
    put(op.name, op.symbol, op.fingerprint, op.locationFingerprint, op.firstLine, op.lastLine,
        column(op.text.begin), column(op.text.end - 1), op.parent, op.block, op.subtreeEnd, op.next,
        op.firstRef);
  for (const Ref &ref : document->refs)
    put(document->text(ref.text), column(ref.text.begin), static_cast<int>(ref.kind), ref.op,
        ref.block, ref.target, ref.element, ref.next, ref.nextUse);
  for (const Value &value : document->values)
    put(value.definition, value.firstUse, value.position, static_cast<int>(value.kind));
  return tables;
}

/// Tells lines apart by the white space at their ends, so that each is read token by token.
std::string withDistinctLines(llvm::StringRef text) {
  std::string distinct;
  size_t number = 0;
  for (llvm::StringRef line : llvm::split(text, '\n')) {
    distinct += line;
    // A string that is not closed would take the spaces in.
    if (++number; line.count('"') == 0)
      for (size_t bits = number; bits != 0; bits >>= 1)
        distinct += (bits & 1) != 0 ? '\t' : ' ';
    distinct += '\n';
  }
  return distinct;
}

TEST(KnownLines, AreReadAsNewOnesAre) {
  for (unsigned seed = 0; seed < 200; ++seed) {
    std::mt19937 random(seed);
    std::string text = test::RandomProgram(seed, 120).print(seed) + "\n";
    for (unsigned count = 0; count < seed % 20; ++count)
      text[random() % text.size()] = "{}()<>[]%^#@:=,-0 \n"[random() % 19];
    ASSERT_EQ(tablesOf(text), tablesOf(withDistinctLines(text))) << text;
  }
}

std::string repeated(llvm::StringRef line, llvm::StringRef last, llvm::StringRef above = "") {
  std::string text = above.str() + "func.func @f(%a: i32, %b: i32) {\n  %p:2 = lab.pair\n";
  for (int count = 0; count < 20; ++count)
    text += "  " + line.str() + "\n";
  return text + "  " + last.str() + "\n  lab.one\n  lab.two\n  return\n}\n";
}

TEST(KnownLines, HideNoChangeInALineThatLooksLikeOthers) {
  for (auto [line, other] : std::initializer_list<std::pair<const char *, const char *>>{
           {"lab.say \"%d items\"", "lab.say \"%s items\""},
           {"lab.use %a", "lab.use %b"},
           {"lab.use %p#0", "lab.use %p#1"},
           {"lab.use %a", "lab.use %"},
           {"lab.use %undefined", "lab.use %unknown"},
           {"lab.use %a", "lab.use %a\n    to 3"}}) {
    diff::Diff change(Document::read(repeated(line, line)), Document::read(repeated(line, other)));
    EXPECT_EQ(change.counts(), diff::Counts{.modified = 1}) << other;
  }
}

TEST(KnownLines, FollowAnAliasThatIsDefinedAnew) {
  std::string first = repeated("lab.use #map", "lab.use #map", "#map = 1\n");
  DocumentPtr document = Document::read(first + repeated("lab.use #map", "", "#map = 2\n"));
  EXPECT_NE(document->ops[document->opAtLine(10)].fingerprint,
            document->ops[document->opAtLine(llvm::count(first, '\n') + 10)].fingerprint);
}

} // namespace
} // namespace passlens::ir
