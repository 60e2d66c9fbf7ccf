#include "core/runtime/values/Compare.h"

#include "llvm/Support/FormatVariadic.h"

#include <cmath>
#include <complex>
#include <cstring>

namespace passlens::runtime {

namespace {

std::string elementName(llvm::ArrayRef<int64_t> shape, size_t index) {
  if (shape.empty())
    return "the value";
  Shape position = positionOf(shape, index);
  return llvm::formatv("element [{0}]", llvm::iterator_range(position));
}

template <typename Matches, typename Wanted>
std::optional<std::string> findMismatch(const TensorView &actual, Matches matches, Wanted wanted) {
  size_t size = actual.size(), first = 0, wrong = 0;
  for (size_t index = 0; index < size; ++index)
    if (!matches(index) && wrong++ == 0)
      first = index;
  if (wrong == 0)
    return std::nullopt;
  std::string text =
      llvm::formatv("{0} is {1}, but should be {2}", elementName(actual.shape, first),
                    actual.elementText(first), wanted(first));
  if (size > 1)
    text +=
        llvm::formatv("; {0} of {1} elements {2} wrong", wrong, size, wrong == 1 ? "is" : "are");
  return text;
}

std::complex<double> valueOf(const TensorView &tensor, size_t index) {
  return {tensor.number(index), tensor.partCount() == 2 ? tensor.number(index, 1) : 0};
}

bool isClose(std::complex<double> actual, std::complex<double> expected, Tolerance tolerance) {
  auto isNan = [](std::complex<double> z) { return std::isnan(z.real()) || std::isnan(z.imag()); };
  if (actual == expected)
    return true;
  if (isNan(actual) || isNan(expected))
    return isNan(actual) && isNan(expected);
  double size = std::abs(expected);
  return std::isfinite(size) &&
         std::abs(actual - expected) <= tolerance.absolute + tolerance.relative * size;
}

} // namespace

std::optional<std::string> findDifference(const TensorView &actual, const TensorView &expected,
                                          Tolerance tolerance) {
  if (actual.shape != expected.shape || !actual.element.sameStorage(expected.element))
    return llvm::formatv("the value is a {0}, but should be a {1}",
                         shapedText(actual.shape, actual.element),
                         shapedText(expected.shape, expected.element));
  size_t bytes = actual.size() * actual.element.storageBytes();
  if (bytes == 0 || std::memcmp(actual.data, expected.data, bytes) == 0)
    return std::nullopt;
  auto matches = [&](size_t index) {
    if (actual.element.isInteger())
      return actual.bits(index) == expected.bits(index);
    return isClose(valueOf(actual, index), valueOf(expected, index), tolerance);
  };
  return findMismatch(actual, matches, [&](size_t index) { return expected.elementText(index); });
}

std::optional<std::string> findWrongTruth(const TensorView &actual, bool expected) {
  return findMismatch(
      actual, [&](size_t index) { return actual.bits(index).getBoolValue() == expected; },
      [&](size_t) { return expected ? "nonzero" : "0"; });
}

} // namespace passlens::runtime
