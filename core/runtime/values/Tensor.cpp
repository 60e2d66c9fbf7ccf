#include "core/runtime/values/Tensor.h"

#include "core/runtime/values/Strided.h"
#include "core/support/Errors.h"
#include "core/support/Limits.h"

#include "llvm/ADT/APFloat.h"
#include "llvm/ADT/StringExtras.h"

#include <charconv>
#include <cstring>
#include <numeric>
#include <unistd.h>

namespace passlens::runtime {

using llvm::APFloat;
using llvm::APInt;

namespace {

bool isSigned(const ElementType &element) {
  return element.kind != ElementType::Kind::Unsigned && element.bits > 1;
}

template <typename Number, typename... Format>
std::string toChars(Number number, Format... format) {
  std::array<char, 64> text{};
  return {text.data(),
          std::to_chars(text.data(), text.data() + text.size(), number, format...).ptr};
}

template <typename Number>
Number load(const uint8_t *data, size_t position) {
  Number number;
  std::memcpy(&number, data + position * sizeof number, sizeof number);
  return number;
}

std::string partText(const TensorView &tensor, size_t index, unsigned part) {
  const ElementType &element = tensor.element;
  if (element.isInteger())
    return llvm::toString(tensor.bits(index), 10, isSigned(element));
  double number = tensor.number(index, part);
  if (std::isnan(number))
    return "nan";
  // One digit may tell the smallest formats' values apart, yet be far from any of them.
  if (element.bits == 32 || element.bits <= 8)
    return toChars(static_cast<float>(number));
  if (element.bits > 32 || std::isinf(number))
    return toChars(number);
  // The standard library knows no narrower formats, so try ever more digits.
  APInt bits = tensor.bits(index, part);
  for (int digits = 1; digits < std::numeric_limits<float>::max_digits10; ++digits) {
    std::string text = toChars(number, std::chars_format::general, digits);
    if (APFloat(*element.semantics, text).bitcastToAPInt() == bits)
      return toChars(APFloat(APFloat::IEEEdouble(), text).convertToDouble());
  }
  return toChars(number);
}

} // namespace

size_t TensorView::size() const {
  return std::accumulate(shape.begin(), shape.end(), size_t(1), std::multiplies());
}

APInt TensorView::bits(size_t index, unsigned part) const {
  size_t bytes = element.part().storageBytes();
  APInt stored(8 * bytes, 0);
  llvm::LoadIntFromMemory(stored, data + (index * partCount() + part) * bytes, bytes);
  return stored.trunc(element.bits);
}

double TensorView::number(size_t index, unsigned part) const {
  if (element.isInteger())
    return bits(index).roundToDouble(isSigned(element));
  if (element.bits == 32)
    return load<float>(data, index * partCount() + part);
  if (element.bits == 64)
    return load<double>(data, index * partCount() + part);
  APFloat value(*element.semantics, bits(index, part));
  // APFloat would convert the NaN of a format without a significand to an infinity.
  if (value.isNaN())
    return NAN;
  bool inexact = false;
  value.convert(APFloat::IEEEdouble(), APFloat::rmNearestTiesToEven, &inexact);
  return value.convertToDouble();
}

std::string TensorView::elementText(size_t index) const {
  if (partCount() == 1)
    return partText(*this, index, 0);
  return "(" + partText(*this, index, 0) + "," + partText(*this, index, 1) + ")";
}

std::string TensorView::str(size_t limit) const {
  std::string text = shapedText(shape, element) + "=";
  // Each dimension but the first has brackets, which open and close every so many elements.
  Shape groups = denseStrides(shape);
  if (!groups.empty())
    groups.pop_back();
  auto boundaries = [&](size_t index) {
    return llvm::count_if(groups, [&](int64_t group) { return index % group == 0; });
  };
  size_t shown = std::min(limit, size());
  for (size_t index = 0; index < shown; ++index) {
    size_t opened = boundaries(index);
    text += index > 0 && opened == 0 ? " " : std::string(opened, '[');
    text += elementText(index) + std::string(boundaries(index + 1), ']');
  }
  return shown < size() ? text + "..." : text;
}

llvm::Expected<Tensor> Tensor::zeros(ElementType element, Shape shape) {
  std::optional<size_t> size = storageBytes(element, shape);
  if (!size || *size > limits::kTensorBytes)
    return makeError("there is not enough memory for a {0}: the limit for a tensor is {1} GiB",
                     shapedText(shape, element), limits::kTensorBytes / limits::kGiB);
  // Linux may grant more than there is, and kill us as we fill it.
  static const size_t installed = sysconf(_SC_PHYS_PAGES) * sysconf(_SC_PAGESIZE);
  if (*size > installed)
    size.reset();
  std::vector<uint8_t> bytes;
  try {
    bytes.resize(size.value_or(0));
  } catch (const std::bad_alloc &) {
    size.reset();
  }
  if (!size)
    return makeError("there is not enough memory for a {0}", shapedText(shape, element));
  return Tensor{element, std::move(shape), std::move(bytes)};
}

llvm::Expected<Tensor> Tensor::gather(const TensorView &source, llvm::ArrayRef<int64_t> strides) {
  llvm::Expected<Tensor> tensor = zeros(source.element, source.shape.vec());
  if (tensor)
    copyStrided(source.data, strides, tensor->bytes.data(), denseStrides(source.shape),
                source.shape, source.element.storageBytes());
  return tensor;
}

void Tensor::setPart(size_t position, const APInt &bits) {
  size_t size = element.part().storageBytes();
  llvm::StoreIntToMemory(bits.zext(8 * size), bytes.data() + position * size, size);
}

std::optional<size_t> storageBytes(const ElementType &element, llvm::ArrayRef<int64_t> shape) {
  // Zeros are left out of the check, since strides are products of the other extents.
  int64_t bytes = element.storageBytes();
  for (int64_t extent : shape)
    if (extent < 0 || llvm::MulOverflow(bytes, std::max<int64_t>(extent, 1), bytes))
      return std::nullopt;
  return llvm::is_contained(shape, 0) ? 0 : bytes;
}

Shape denseStrides(llvm::ArrayRef<int64_t> shape) {
  Shape strides(shape.size());
  std::exclusive_scan(shape.rbegin(), shape.rend(), strides.rbegin(), int64_t(1),
                      std::multiplies());
  return strides;
}

Shape positionOf(llvm::ArrayRef<int64_t> shape, size_t index) {
  Shape position;
  for (int64_t stride : denseStrides(shape)) {
    position.push_back(index / stride);
    index %= stride;
  }
  return position;
}

} // namespace passlens::runtime
