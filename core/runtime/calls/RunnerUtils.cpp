// The functions of MLIR's two runner libraries, which upstream-style test programs call. Those
// libraries link all of MLIR; their headers, which hold the formats and the prototypes, link
// nothing.
#include "core/runtime/values/Strided.h"

#include "mlir/ExecutionEngine/RunnerUtils.h"
#include "llvm/ADT/APFloat.h"

#include <chrono>
#include <cinttypes>
#include <numeric>
#include <random>

namespace {

template <llvm::APFloat::Semantics Format>
struct Narrow {
  float value() const {
    return llvm::APFloat(llvm::APFloat::EnumToSemantics(Format), llvm::APInt(16, bits))
        .convertToFloat();
  }
  bool operator==(const Narrow &) const = default;
  friend std::ostream &operator<<(std::ostream &os, Narrow number) { return os << number.value(); }

  uint16_t bits;
};
using Half = Narrow<llvm::APFloat::S_IEEEhalf>;
using Bfloat = Narrow<llvm::APFloat::S_BFloat>;

void printFloat(double value) {
  if (std::isnan(value))
    std::fputs(std::signbit(value) ? "-nan" : "nan", stdout);
  else
    std::printf("%g", value);
}

template <typename T>
void print(int64_t rank, void *descriptor) {
  UnrankedMemRefType<T> memref{rank, descriptor};
  impl::printMemRef(memref);
}

template <typename T>
void printShape(int64_t rank, void *descriptor) {
  UnrankedMemRefType<T> memref{rank, descriptor};
  impl::printMemRefShape(memref);
  std::cout << '\n';
}

template <typename T>
int64_t verify(int64_t rank, void *actual, int64_t expectedRank, void *expected) {
  UnrankedMemRefType<T> left{rank, actual}, right{expectedRank, expected};
  return impl::verifyMemRef(left, right);
}

template <typename T>
void sortFirst(uint64_t count, StridedMemRefType<T, 1> *memref) {
  std::sort(memref->data + memref->offset, memref->data + memref->offset + count);
}

} // namespace

// NOLINTBEGIN(bugprone-reserved-identifier, readability-identifier-naming,
// bugprone-macro-parentheses)
extern "C" {

// `Declared` is the element type in upstream's prototypes, and `Stored` one that we can print.
#define DEFINE_UNRANKED(Name, Declared, Stored)                                                    \
  void printMemref##Name(int64_t rank, void *memref) { print<Stored>(rank, memref); }              \
  void _mlir_ciface_printMemref##Name(UnrankedMemRefType<Declared> *memref) {                      \
    print<Stored>(memref->rank, memref->descriptor);                                               \
  }                                                                                                \
  void _mlir_ciface_printMemrefShape##Name(UnrankedMemRefType<Declared> *memref) {                 \
    printShape<Stored>(memref->rank, memref->descriptor);                                          \
  }                                                                                                \
  int64_t verifyMemRef##Name(int64_t rank, void *actual, void *expected) {                         \
    return verify<Stored>(rank, actual, rank, expected);                                           \
  }                                                                                                \
  int64_t _mlir_ciface_verifyMemRef##Name(UnrankedMemRefType<Declared> *actual,                    \
                                          UnrankedMemRefType<Declared> *expected) {                \
    return verify<Stored>(actual->rank, actual->descriptor, expected->rank, expected->descriptor); \
  }
DEFINE_UNRANKED(I8, int8_t, int8_t)
DEFINE_UNRANKED(I16, int16_t, int16_t)
DEFINE_UNRANKED(I32, int32_t, int32_t)
DEFINE_UNRANKED(I64, int64_t, int64_t)
DEFINE_UNRANKED(Ind, uint64_t, uint64_t)
DEFINE_UNRANKED(F16, f16, Half)
DEFINE_UNRANKED(BF16, bf16, Bfloat)
DEFINE_UNRANKED(F32, float, float)
DEFINE_UNRANKED(F64, double, double)
DEFINE_UNRANKED(C32, impl::complex32, impl::complex32)
DEFINE_UNRANKED(C64, impl::complex64, impl::complex64)

#define DEFINE_RANKED(Name, Rank, ...)                                                             \
  void _mlir_ciface_printMemref##Name(StridedMemRefType<__VA_ARGS__, Rank> *memref) {              \
    impl::printMemRef(*memref);                                                                    \
  }
DEFINE_RANKED(0dF32, 0, float)
DEFINE_RANKED(1dF32, 1, float)
DEFINE_RANKED(2dF32, 2, float)
DEFINE_RANKED(3dF32, 3, float)
DEFINE_RANKED(4dF32, 4, float)
DEFINE_RANKED(1dI8, 1, int8_t)
DEFINE_RANKED(1dI32, 1, int32_t)
DEFINE_RANKED(1dI64, 1, int64_t)
DEFINE_RANKED(1dF64, 1, double)
DEFINE_RANKED(1dInd, 1, uint64_t)
DEFINE_RANKED(1dC32, 1, impl::complex32)
DEFINE_RANKED(1dC64, 1, impl::complex64)
DEFINE_RANKED(Vector4x4xf32, 2, Vector2D<4, 4, float>)

// vector.print becomes these.
void printI64(int64_t value) { std::printf("%" PRId64, value); }
void printU64(uint64_t value) { std::printf("%" PRIu64, value); }
void printF16(uint16_t bits) { printFloat(Half{bits}.value()); }
void printBF16(uint16_t bits) { printFloat(Bfloat{bits}.value()); }
void printF32(float value) { printFloat(value); }
void printF64(double value) { printFloat(value); }
void printApFloat(int32_t format, uint64_t bits) {
  const llvm::fltSemantics &semantics =
      llvm::APFloat::EnumToSemantics(static_cast<llvm::APFloat::Semantics>(format));
  printFloat(llvm::APFloat(semantics, llvm::APInt(llvm::APFloat::getSizeInBits(semantics), bits))
                 .convertToDouble());
}
void printString(const char *text) { std::fputs(text, stdout); }
void printOpen() { printString("( "); }
void printClose() { printString(" )"); }
void printComma() { printString(", "); }
void printNewline() { printString("\n"); }

void printFlops(double flops) { std::fprintf(stderr, "%f GFLOPS\n", flops / 1e9); }

double rtclock() {
  return std::chrono::duration<double>(std::chrono::system_clock::now().time_since_epoch()).count();
}

int64_t _mlir_ciface_nanoTime() {
  return std::chrono::nanoseconds(std::chrono::system_clock::now().time_since_epoch()).count();
}

void memrefCopy(int64_t elementBytes, UnrankedMemRefType<char> *from,
                UnrankedMemRefType<char> *to) {
  DynamicMemRefType<char> source(*from), target(*to);
  size_t rank = source.rank;
  passlens::runtime::copyStrided(source.data + source.offset * elementBytes, {source.strides, rank},
                                 target.data + target.offset * elementBytes, {target.strides, rank},
                                 {source.sizes, rank}, elementBytes);
}

void *rtsrand(uint64_t seed) { return new std::mt19937(seed); }
uint64_t rtrand(void *generator, uint64_t most) {
  return std::uniform_int_distribution<uint64_t>(0, most)(*static_cast<std::mt19937 *>(generator));
}
void rtdrand(void *generator) { delete static_cast<std::mt19937 *>(generator); }

void _mlir_ciface_shuffle(StridedMemRefType<uint64_t, 1> *memref, void *generator) {
  uint64_t *first = memref->data + memref->offset, *last = first + memref->sizes[0];
  std::iota(first, last, 0);
  std::shuffle(first, last, *static_cast<std::mt19937 *>(generator));
}

void _mlir_ciface_stdSortI64(uint64_t count, StridedMemRefType<int64_t, 1> *memref) {
  sortFirst(count, memref);
}
void _mlir_ciface_stdSortF32(uint64_t count, StridedMemRefType<float, 1> *memref) {
  sortFirst(count, memref);
}
void _mlir_ciface_stdSortF64(uint64_t count, StridedMemRefType<double, 1> *memref) {
  sortFirst(count, memref);
}

} // extern "C"
// NOLINTEND(bugprone-reserved-identifier, readability-identifier-naming,
// bugprone-macro-parentheses)
