#include "core/runtime/values/Npy.h"
#include "tests/unit/runtime/Support.h"

#include <gtest/gtest.h>

namespace passlens::runtime {
namespace {

using namespace std::string_literals;

std::string file(const std::string &header, const std::string &data, char version = 1) {
  std::string length(version == 1 ? 2 : 4, '\0');
  length[0] = static_cast<char>(header.size());
  return "\x93NUMPY"s + version + '\0' + length + header + data;
}

std::string header(const std::string &dtype, const std::string &shape, bool fortran = false) {
  return "{'descr': " + dtype + ", 'fortran_order': " + (fortran ? "True" : "False") +
         ", 'shape': " + shape + ", }\n";
}

std::string read(llvm::StringRef bytes, llvm::StringRef wanted = "f32") {
  return show(readNpy(bytes, *ElementType::parse(wanted)));
}

std::string write(const Tensor &tensor) {
  std::string bytes;
  llvm::raw_string_ostream stream(bytes);
  llvm::cantFail(writeNpy(tensor, stream));
  return bytes;
}

TEST(Npy, ReadsFortranOrder) {
  EXPECT_EQ(read(file(header("'|i1'", "(2, 3)", true), "\1\2\3\4\5\6")), "2x3xi8=[1 3 5][2 4 6]");
}

TEST(Npy, SwapsEachPartOfBigEndianData) {
  EXPECT_EQ(read(file(header("'>u2'", "(2,)"), "\1\2\0\3"s)), "2xui16=258 3");
  EXPECT_EQ(read(file(header("'>c8'", "()"), "\x3f\x80\0\0\x40\0\0\0"s)), "complex<f32>=(1,2)");
}

TEST(Npy, ReadsEveryVersionAndSpelling) {
  for (char version : {1, 2, 3})
    EXPECT_EQ(read(file(header("'|b1'", "(1,)"), "\1", version)), "1xi1=1");
  EXPECT_EQ(read(file(R"({"shape":(1L,2L),"fortran_order" : False,"descr":"u1"})", "\7\6")),
            "1x2xui8=[7 6]");
}

TEST(Npy, WritesAnAlignedHeader) {
  std::string text = "{'descr': '<i2', 'fortran_order': False, 'shape': (2,), }";
  text.resize(117, ' ');
  EXPECT_EQ(write(make("2xi16", "1 -1")), file(text + "\n", "\1\0\xff\xff"s));
}

TEST(Npy, CarriesTypesThatNumPyLacksInWiderOnes) {
  EXPECT_EQ(read(write(make("2xbf16", "1.5 -3")), "f32"), "2xf32=1.5 -3");
  EXPECT_EQ(read(write(make("2xbf16", "1.5 nan")), "bf16"), "2xbf16=1.5 nan");
  EXPECT_EQ(read(write(make("2xi4", "-8 7")), "i8"), "2xi8=-8 7");
  EXPECT_EQ(read(write(make("2xi4", "-8 7")), "i4"), "2xi4=-8 7");
  EXPECT_EQ(read(file(header("'<V2'", "()"), "\xc0\x3f"), "bf16"), "bf16=1.5");
  EXPECT_EQ(read(write(make("f32", "0.1")), "bf16"),
            "it holds 0.1, which is not exactly a value of type bf16; round it first");
}

TEST(Npy, RefusesWhatANarrowFloatLacks) {
  for (auto [number, type] :
       {std::pair("1000", "f8E4M3FN"), std::pair("inf", "f8E4M3FN"), std::pair("nan", "f4E2M1FN"),
        std::pair("inf", "f4E2M1FN"), std::pair("-2", "f8E8M0FNU"), std::pair("0", "f8E8M0FNU")})
    EXPECT_EQ(read(write(make("f32", number)), type),
              "it holds "s + number + ", which is not exactly a value of type " + type +
                  "; round it first");
}

TEST(Npy, KeepsTheNanOfAFormatWithoutASignificand) {
  std::string saved = write(make("2xf8E8M0FNU", "nan 4"));
  EXPECT_EQ(read(saved, "f32"), "2xf32=nan 4");
  EXPECT_EQ(read(saved, "f8E8M0FNU"), "2xf8E8M0FNU=nan 4");
}

TEST(Npy, NamesWhatIsWrong) {
  auto says = [](const std::string &bytes, llvm::StringRef cause) {
    EXPECT_TRUE(llvm::StringRef(read(bytes)).contains(cause)) << read(bytes);
  };
  says("PK\3\4", ".npz");
  says("1,2,3", "not a .npy file");
  says(file(header("'<f4'", "()"), "", 4), "version 4");
  says(file(header("'|O'", "()"), "pickle"), "dtype");
  says(file(header("[('a', '<f4')]", "()"), "abcd"), "dtype");
  says(file(header("'<f4'", "(-1,)"), "abcd"), "too few");
  says(file(header("'<f4'", "(4294967296, 4294967296)"), "abcd"), "too few");
  says(file(header("'<f4'", "(2,"), ""), "damaged");
}

TEST(Npy, RefusesAFileCutAnywhere) {
  std::string whole = write(make("2x2xf64", "1 2 3 4"));
  for (size_t length = 0; length < whole.size(); ++length)
    EXPECT_TRUE(read(whole.substr(0, length)).starts_with("it ")) << length;
}

} // namespace
} // namespace passlens::runtime
