#include "core/runtime/values/Literal.h"

#include "core/support/Errors.h"

#include "llvm/ADT/APFloat.h"
#include "llvm/ADT/StringExtras.h"

#include <cstring>
#include <random>

namespace passlens::runtime {

using llvm::APFloat;
using llvm::APInt;
using llvm::StringRef;

namespace {

llvm::Expected<APInt> parseInteger(StringRef word, const ElementType &element) {
  if (element.bits == 1 && (word == "true" || word == "false"))
    return APInt(1, word == "true");
  StringRef digits = word;
  bool negative = digits.consume_front("-");
  if (!negative)
    digits.consume_front("+");
  unsigned radix = digits.consume_front("0x") ? 16 : 10;
  APInt value;
  if (digits.getAsInteger(radix, value))
    return makeError("'{0}' is not an integer, as {1} needs", word, element.str());
  value = value.zext(value.getBitWidth() + 1);
  if (negative)
    value.negate();
  // An integer without a sign of its own may be written either way.
  bool fits = value.isNegative()
                  ? element.kind != ElementType::Kind::Unsigned && value.isSignedIntN(element.bits)
                  : value.isIntN(element.bits);
  if (!fits)
    return makeError("{0} is out of the range of {1}", word, element.str());
  return value.sextOrTrunc(element.bits);
}

llvm::Expected<APInt> parseFloat(StringRef word, const ElementType &element) {
  // Through the widest format, since some narrow ones have no way to hold NaN or a sign.
  APFloat value(element.bits < 16 ? APFloat::IEEEquad() : *element.semantics);
  llvm::Expected<APFloat::opStatus> status =
      value.convertFromString(word, APFloat::rmNearestTiesToEven);
  if (!status) {
    llvm::consumeError(status.takeError());
    return makeError("'{0}' is not a number", word);
  }
  bool wasFinite = value.isFinite(), inexact = false;
  if ((*status & APFloat::opOverflow) ||
      (value.isNaN() && !APFloat::semanticsHasNaN(*element.semantics)) ||
      (value.isInfinity() && !APFloat::semanticsHasInf(*element.semantics)) ||
      (value.isNegative() && !APFloat::semanticsHasSignedRepr(*element.semantics)) ||
      (value.convert(*element.semantics, APFloat::rmNearestTiesToEven, &inexact) &
       APFloat::opOverflow) ||
      wasFinite != value.isFinite())
    return makeError("{0} is out of the range of {1}", word, element.str());
  return value.bitcastToAPInt();
}

/// Fills `bytes` with repeats of its first `period`.
void repeat(std::vector<uint8_t> &bytes, size_t period) {
  for (; period < bytes.size(); period *= 2)
    std::memcpy(bytes.data() + period, bytes.data(), std::min(period, bytes.size() - period));
}

} // namespace

llvm::Expected<Tensor> parseElements(StringRef text, const ElementType &element, Shape shape) {
  llvm::SmallVector<StringRef> words;
  llvm::SplitString(text, words, ",[]() \t\r\n");
  llvm::Expected<Tensor> tensor = Tensor::zeros(element, std::move(shape));
  if (!tensor || words.empty())
    return tensor;
  size_t parts = tensor->view().partCount(), needed = parts * tensor->view().size();
  if (words.size() != needed && words.size() != parts)
    return makeError("a {0} needs {1} numbers, or {2} to repeat, but there are {3}",
                     shapedText(tensor->shape, element), needed, parts, words.size());
  for (auto [position, word] : llvm::enumerate(words)) {
    llvm::Expected<APInt> bits =
        element.isInteger() ? parseInteger(word, element) : parseFloat(word, element.part());
    if (!bits)
      return bits.takeError();
    if (position < needed)
      tensor->setPart(position, *bits);
  }
  repeat(tensor->bytes, words.size() * element.part().storageBytes());
  return tensor;
}

llvm::Expected<Tensor> randomTensor(const ElementType &element, Shape shape, uint32_t seed) {
  llvm::Expected<Tensor> tensor = Tensor::zeros(element, std::move(shape));
  if (!tensor)
    return tensor;
  // The standard fixes what this engine gives, but not what its distributions make of that.
  std::mt19937 random(seed);
  size_t count = tensor->view().size() * tensor->view().partCount();
  for (size_t position = 0; position < count; ++position) {
    if (element.isInteger()) {
      uint64_t number = element.bits == 1 ? random() % 2 : 1 + random() % 9;
      tensor->setPart(position, APInt(element.bits, number, false, /*implicitTrunc=*/true));
      continue;
    }
    float number = static_cast<float>(static_cast<int32_t>(random() >> 8)) * 0x1p-23F - 1;
    if (element.bits == 32) {
      std::memcpy(&tensor->bytes[position * sizeof number], &number, sizeof number);
      continue;
    }
    APFloat value(APFloat::semanticsHasSignedRepr(*element.semantics) ? number : std::abs(number));
    bool inexact = false;
    value.convert(*element.semantics, APFloat::rmNearestTiesToEven, &inexact);
    tensor->setPart(position, value.bitcastToAPInt());
  }
  return tensor;
}

} // namespace passlens::runtime
