#include "core/runtime/values/Compare.h"
#include "tests/unit/runtime/Support.h"

#include <gtest/gtest.h>

namespace passlens::runtime {
namespace {

TEST(Types, ReadBackAsTheyPrint) {
  for (const char *text : {"i1", "ui16", "index", "bf16", "f8E4M3FN", "complex<f64>", "tensor<f32>",
                           "tensor<0x?x3xi4>", "memref<2xcomplex<f32>>"})
    EXPECT_EQ(ValueType::parse(text).value().str(), text);
}

TEST(Types, RefuseNonsense) {
  for (const char *text : {"", "i0", "i", "f33", "2xf32", "tensor<2f32>", "tensor<-1xf32>",
                           "complex<i32>", "tensor<99999999999999999999xf32>", "tensor<2xf32"})
    EXPECT_FALSE(ValueType::parse(text)) << text;
}

TEST(Literal, TakesAllElementsOrOneOrNone) {
  EXPECT_EQ(show(parse("2x1x2xi32", "[[1, 2]] [[3,4]]")), "2x1x2xi32=[[1 2]][[3 4]]");
  EXPECT_EQ(show(parse("3xcomplex<f32>", "1,-2")), "3xcomplex<f32>=(1,-2) (1,-2) (1,-2)");
  EXPECT_EQ(show(parse("2xf64", "")), "2xf64=0 0");
  EXPECT_EQ(show(parse("0x2xf32", "1")), "0x2xf32=");
  EXPECT_EQ(show(parse("3xf32", "1,2")),
            "a 3xf32 needs 3 numbers, or 1 to repeat, but there are 2");
}

TEST(Literal, KeepsIntegersInRange) {
  EXPECT_EQ(show(parse("4xi8", "-128 255 010 0x7f")), "4xi8=-128 -1 10 127");
  EXPECT_EQ(show(parse("ui64", "18446744073709551615")), "ui64=18446744073709551615");
  EXPECT_EQ(show(parse("i8", "256")), "256 is out of the range of i8");
  EXPECT_EQ(show(parse("i8", "-129")), "-129 is out of the range of i8");
  EXPECT_EQ(show(parse("ui8", "-1")), "-1 is out of the range of ui8");
  EXPECT_EQ(show(parse("i32", "1.5")), "'1.5' is not an integer, as i32 needs");
}

TEST(Literal, KeepsFloatsInRange) {
  EXPECT_EQ(show(parse("4xf16", "65504 -0 -inf 0.1")), "4xf16=65500 -0 -inf 0.1");
  EXPECT_EQ(show(parse("f16", "1e5")), "1e5 is out of the range of f16");
  EXPECT_EQ(show(parse("f8E4M3FN", "1000")), "1000 is out of the range of f8E4M3FN");
  EXPECT_EQ(show(parse("f4E2M1FN", "nan")), "nan is out of the range of f4E2M1FN");
  EXPECT_EQ(show(parse("f32", "one")), "'one' is not a number");
}

TEST(Literal, RefusesWhatNoMemoryHolds) {
  EXPECT_EQ(show(parse("4000000000x4000000000xf32", "0")),
            "there is not enough memory for a 4000000000x4000000000xf32: the limit for a tensor is "
            "64 GiB");
}

TEST(Tensor, EveryNarrowFloatReadsBackFromItsText) {
  for (const char *type :
       {"f16", "bf16", "f8E5M2", "f8E4M3FN", "f8E5M2FNUZ", "f8E8M0FNU", "f4E2M1FN"}) {
    Tensor tensor = make(type, "0");
    for (uint64_t bits = 0; bits >> tensor.element.bits == 0; ++bits) {
      tensor.setPart(0, llvm::APInt(tensor.element.bits, bits));
      std::string text = tensor.view().elementText(0);
      if (text != "nan")
        ASSERT_EQ(make(type, text).bytes, tensor.bytes) << type << " " << text;
    }
  }
}

TEST(Tensor, IsCutShortWhenAsked) {
  EXPECT_EQ(make("2x2xi32", "1 2 3 4").view().str(3), "2x2xi32=[1 2][3...");
}

TEST(Random, DependsOnlyOnTheSeed) {
  auto draw = [](uint32_t seed) {
    return llvm::cantFail(randomTensor(*ElementType::parse("f32"), {1000}, seed));
  };
  Tensor tensor = draw(1);
  EXPECT_EQ(tensor.bytes, draw(1).bytes);
  EXPECT_NE(tensor.bytes, draw(2).bytes);
  EXPECT_FALSE(findDifference(tensor.view(), make("1000xf32", "0").view(), {1, 0}));
}

TEST(Compare, ScalesTheToleranceByTheExpectedValue) {
  Tensor one = make("f32", "1"), two = make("f32", "2");
  EXPECT_FALSE(findDifference(one.view(), two.view(), {0, 0.5}));
  EXPECT_TRUE(findDifference(two.view(), one.view(), {0, 0.5}));
}

TEST(Compare, TakesNoToleranceForIntegers) {
  EXPECT_EQ(findDifference(make("i64", "9007199254740993").view(),
                           make("i64", "9007199254740992").view(), {10, 10}),
            "the value is 9007199254740993, but should be 9007199254740992");
}

TEST(Compare, IgnoresBitsThatAreNotPartOfAnElement) {
  Tensor dirty = make("i1", "1");
  dirty.bytes[0] = 0xff;
  EXPECT_FALSE(findDifference(dirty.view(), make("i1", "true").view()));
}

} // namespace
} // namespace passlens::runtime
