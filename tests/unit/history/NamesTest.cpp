#include "core/ir/Names.h"

#include "core/ir/ValueTypes.h"

#include <gmock/gmock.h>

namespace passlens::ir {
namespace {

using testing::ElementsAre;

/// The type of `%x`, or of its element in `token`, among these ops.
std::string typeIn(const std::string &ops, llvm::StringRef token = "%x") {
  DocumentPtr document =
      Document::read("func.func @f(%a: i32, %t: tensor<4x?xf32>) {\n" + ops + "\n}");
  SymbolTable symbols(*document);
  for (uint32_t line = 0; line < document->lineCount(); ++line)
    if (std::optional<Name> name = findName(*document, symbols, line, token))
      return typeOf(*document, name->target, name->element);
  return "no such value";
}

TEST(ValueTypes, ComeFromTheDefinition) {
  for (auto [ops, type] : std::initializer_list<std::pair<const char *, const char *>>{
           {"%x = \"lab.op\"(%a) {k = 1 : i8} : (i32) -> !lab.t<(i1) -> i2>", "!lab.t<(i1) -> i2>"},
           {"%x = arith.addi %a, %a : i32", "i32"},
           {"%x = arith.extsi %a : i32 to i64", "i64"},
           {"%x = arith.constant true", "i1"},
           {"%x = arith.constant dense<[1, 2]> : tensor<2xi8>", "tensor<2xi8>"},
           {"%x = arith.cmpi eq, %a, %a : i32", "i1"},
           {"%x = arith.cmpf olt, %t, %t : tensor<4x?xf32>", "tensor<4x?xi1>"},
           {"%x = memref.load %m[] : memref<2xcomplex<f32>, 1>", "complex<f32>"},
           {"%x = tensor.dim %t, %a : tensor<4x?xf32>", "index"},
           {"%x = scf.if %a -> (f16) {\n lab.yield\n}", "f16"},
           {"%x = linalg.generic {} outs(%t : f32) {\n^bb0:\n lab.yield\n} -> tensor<f32>",
            "tensor<f32>"},
           {"%r = scf.for %i = %a to %a step %a iter_args(%x = %t) -> (i1) {\n lab.yield\n}",
            "tensor<4x?xf32>"},
           {"affine.for %x = 0 to 4 {\n lab.op\n}", "index"},
           {"^bb1(%y: i1, %x: memref<2xf32>):\n return", "memref<2xf32>"}})
    EXPECT_EQ(typeIn(ops), type) << ops;
  EXPECT_EQ(typeIn("%x:2 = call @g() : () -> (i8, f64)\nlab.use %x#1", "%x#1"), "f64");
}

TEST(ValueTypes, ComeFromAUseOrAreLeftOut) {
  std::string unknown = "%x = lab.size %t : tensor<4x?xf32>\n";
  EXPECT_EQ(typeIn(unknown + "lab.use %x, %a : i1"), "");
  EXPECT_EQ(typeIn(unknown + "return %a, %x : i32, i7"), "i7");
  EXPECT_EQ(typeIn(unknown + "call @g(%x, %a) : (i7, i32) -> ()"), "i7");
  EXPECT_EQ(typeIn(unknown + "lab.map ins(%a, %x : i32, i7)"), "i7");
}

TEST(Names, LeadToTheirDefinitionsAndUses) {
  DocumentPtr document = Document::read(R"(#map = affine_map<(d) -> (d)>
module @inner {
  func.func @f(%a: index) {
    %0 = affine.apply #map(%a)
    cf.br ^bb1
  ^bb1:
    lab.use %0, %0
    cf.br ^bb1
  }
}
func.func @f() {
  %0 = lab.call @inner::@f
  lab.use %0 {callee = @f}
})");
  SymbolTable symbols(*document);
  auto linesOf = [&](uint32_t line, llvm::StringRef token) {
    std::optional<Name> name = findName(*document, symbols, line, token);
    if (!name)
      return std::vector<uint32_t>();
    std::vector<uint32_t> lines = linesUsing(*document, symbols, *name);
    lines.insert(lines.begin(), name->line);
    return lines;
  };
  EXPECT_THAT(linesOf(6, "%0"), ElementsAre(3, 6));
  EXPECT_THAT(linesOf(11, ""), ElementsAre(11, 12));
  EXPECT_THAT(linesOf(3, "#map"), ElementsAre(0, 3));
  EXPECT_THAT(linesOf(0, "#map"), ElementsAre(0, 3));
  EXPECT_THAT(linesOf(5, "^bb1"), ElementsAre(5, 4, 7));
  EXPECT_THAT(linesOf(11, "@inner"), ElementsAre(1, 11));
  EXPECT_THAT(linesOf(11, "@f"), ElementsAre(2, 11));
  EXPECT_THAT(linesOf(10, "@f"), ElementsAre(10, 12));
  EXPECT_THAT(linesOf(6, "lab.use"), ElementsAre());
}

} // namespace
} // namespace passlens::ir
