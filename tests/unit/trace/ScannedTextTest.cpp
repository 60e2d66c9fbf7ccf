#include "core/worker/ScannedText.h"

#include <gtest/gtest.h>

namespace passlens {
namespace {

struct ScannedTextTest : testing::Test {
  ScannedText scan(llvm::StringRef text, llvm::StringRef aliases = "") {
    return scanText(text, AliasTable(aliases, builder), builder);
  }

  EventBuilder builder;
  const std::string big = '"' + std::string(minLiteralBytes, 'A') + '"';
};

TEST_F(ScannedTextTest, TheHashCoversDefinitionsAndNotNames) {
  uint64_t hash = scan("op !t\n", "#map = one\n!t = type<#map>\n").hash;
  EXPECT_EQ(hash, scan("op !u\n", "#map = two\n#map1 = one\n!u = type<#map1>\n").hash);
  EXPECT_NE(hash, scan("op !t\n", "#map = two\n!t = type<#map>\n").hash);
}

TEST_F(ScannedTextTest, ADefinitionCanSpanLines) {
  EXPECT_NE(scan("#a", "#a = <[\n  1\n]>\n#b = 0\n").hash,
            scan("#a", "#a = <[\n  2\n]>\n#b = 0\n").hash);
}

TEST_F(ScannedTextTest, StringsAndDialectsAreNoAliases) {
  EXPECT_TRUE(scan(R"(op "\" #gpu" #gpu<x> #gpu.y #gpu1 %0#1)", "#gpu = z\n").aliases.empty());
}

TEST_F(ScannedTextTest, ALongStringIsStoredOnce) {
  ScannedText first = scan("a " + big + "\n"), second = scan("bb " + big + big + "\n");
  EXPECT_EQ(second.text, "bb \n");
  ASSERT_EQ(second.literals.size(), 2U);
  EXPECT_EQ(second.literals[1].blob, first.literals.at(0).blob);
  EXPECT_EQ(second.store(UnitKind::Op, builder).byteCount, 4 + 2 * big.size());
}

TEST_F(ScannedTextTest, RenamingGivesWhatAScanWould) {
  auto spell = [&](const std::string &name) { return big + name + " " + big + " " + name + big; };
  ScannedText text = scan(spell("#map"), "#map = one\n");
  llvm::StringRef later = "#map = two\n#map10 = one\n";
  ASSERT_EQ(text.renameAliases({later, builder}), ScannedText::Renaming::Done);
  ScannedText expected = scan(spell("#map10"), later);
  EXPECT_EQ(text.text, expected.text);
  EXPECT_TRUE(
      std::ranges::equal(text.literals, expected.literals, {}, &Literal::offset, &Literal::offset));
  EXPECT_EQ(text.renameAliases({later, builder}), ScannedText::Renaming::NotNeeded);
  EXPECT_EQ(text.renameAliases({"#map = two\n", builder}), ScannedText::Renaming::Impossible);
}

TEST_F(ScannedTextTest, AnOpenStringEndsWithItsLine) {
  EXPECT_EQ(scan("\"open\\\nnext \"\n\"\\").lineCount, 2U);
}

} // namespace
} // namespace passlens
