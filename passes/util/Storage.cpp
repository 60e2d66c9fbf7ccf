#include "passes/util/Storage.h"

#include "mlir/IR/BuiltinAttributes.h"
#include "mlir/IR/BuiltinTypes.h"
#include "llvm/Support/MathExtras.h"

using namespace mlir;

namespace passlens::util {

bool isStorable(Type element) { return element.isIntOrIndexOrFloat() || isa<ComplexType>(element); }

int64_t storageBytes(Type element) {
  if (auto complex = dyn_cast<ComplexType>(element))
    return 2 * storageBytes(complex.getElementType());
  unsigned bits =
      element.isIndex() ? IndexType::kInternalStorageBitWidth : element.getIntOrFloatBitWidth();
  return llvm::PowerOf2Ceil(std::max(bits, 8U)) / 8;
}

/// The bits of each element, or of each part of a complex one.
static void forEachPart(ElementsAttr elements, function_ref<void(const APInt &)> visit) {
  Type element = elements.getElementType();
  auto complex = dyn_cast<ComplexType>(element);
  if (element.isIntOrIndex()) {
    for (const APInt &value : elements.getValues<APInt>())
      visit(value);
  } else if (!complex) {
    for (const APFloat &value : elements.getValues<APFloat>())
      visit(value.bitcastToAPInt());
  } else if (isa<FloatType>(complex.getElementType())) {
    for (const auto &value : elements.getValues<std::complex<APFloat>>()) {
      visit(value.real().bitcastToAPInt());
      visit(value.imag().bitcastToAPInt());
    }
  } else {
    for (const auto &value : elements.getValues<std::complex<APInt>>()) {
      visit(value.real());
      visit(value.imag());
    }
  }
}

std::vector<uint8_t> storedBytes(ElementsAttr elements) {
  Type element = elements.getElementType();
  unsigned partBytes = storageBytes(element) / (isa<ComplexType>(element) ? 2 : 1);
  std::vector<uint8_t> bytes(elements.getNumElements() * storageBytes(element));
  uint8_t *next = bytes.data();
  forEachPart(elements, [&](const APInt &bits) {
    llvm::StoreIntToMemory(bits.zext(partBytes * 8), next, partBytes);
    next += partBytes;
  });
  return bytes;
}

} // namespace passlens::util
