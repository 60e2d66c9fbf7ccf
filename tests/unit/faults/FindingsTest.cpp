// Each kind of fault that a fuzzer has found.
#include "core/trace/RelativeNames.h"
#include "core/worker/Bytes.h"
#include "tests/fuzz/StructureProperties.h"

#include <gtest/gtest.h>

namespace passlens {
namespace {

TEST(Findings, APaddedNumberIsDamage) {
  std::string padded = std::string(11, '\xFF') + '\x7F', text;
  ByteReader in(padded);
  in.signedNumber();
  EXPECT_FALSE(in.ok());
  EXPECT_FALSE(restoreNames("\1\2" + padded, text));
}

TEST(Findings, ANestedSymbolDoesNotReachOverARegion) {
  EXPECT_EQ(test::brokenStructureProperty("@l {c. @in}\n  ::@k"), "");
}

} // namespace
} // namespace passlens
