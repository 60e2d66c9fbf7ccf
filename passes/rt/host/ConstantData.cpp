#include "passes/rt/host/ConstantData.h"

#include "core/runtime/Abi.h"
#include "passes/util/Storage.h"

#include "mlir/IR/DialectResourceBlobManager.h"

namespace passlens::rt {

using namespace mlir;

namespace {

/// Whether LLVM can take the attribute as it is, which spares a copy of the weights.
bool isPlain(ShapedType type) {
  Type element = type.getElementType();
  bool wholeBytes = element.isSignlessInteger() &&
                    llvm::is_contained({8U, 16U, 32U, 64U}, element.getIntOrFloatBitWidth());
  return isa<RankedTensorType>(type) && type.getRank() > 0 && type.getNumElements() > 0 &&
         (wholeBytes || isa<Float16Type, BFloat16Type, Float32Type, Float64Type>(element));
}

Type nestedArrayOf(ShapedType type) {
  Type array = type.getElementType();
  for (int64_t extent : llvm::reverse(type.getShape()))
    array = LLVM::LLVMArrayType::get(array, extent);
  return array;
}

/// The bits of each element, or of each part of a complex one.
void forEachPart(ElementsAttr elements, function_ref<void(const APInt &)> visit) {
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

ElementsAttr packBytes(ElementsAttr elements, RankedTensorType bytesType) {
  Type element = elements.getElementType();
  unsigned partBytes = util::storageBytes(element) / (isa<ComplexType>(element) ? 2 : 1);
  std::vector<uint8_t> bytes(bytesType.getNumElements());
  uint8_t *next = bytes.data();
  forEachPart(elements, [&](const APInt &bits) {
    llvm::StoreIntToMemory(bits.zext(partBytes * 8), next, partBytes);
    next += partBytes;
  });
  return DenseElementsAttr::get(bytesType, ArrayRef(bytes));
}

} // namespace

FailureOr<Value> constantData(ModuleSymbols &symbols, ImplicitLocOpBuilder &b,
                              ElementsAttr elements) {
  ShapedType type = elements.getShapedType();
  int64_t size = type.getNumElements() * util::storageBytes(type.getElementType());
  if (size == 0)
    return Value(LLVM::ZeroOp::create(b, b.getType<LLVM::LLVMPointerType>()));

  auto bytesType = RankedTensorType::get({size}, b.getI8Type());
  if (auto resource = dyn_cast<DenseResourceElementsAttr>(elements)) {
    DenseResourceElementsHandle handle = resource.getRawHandle();
    if (!handle.getBlob())
      return b.emitError() << "the data of resource '" << handle.getKey() << "' is not in the "
                           << "module; export the module again without eliding its constants";
    if (std::ssize(handle.getBlob()->getData()) != size)
      return b.emitError() << "resource '" << handle.getKey() << "' holds "
                           << handle.getBlob()->getData().size() << " bytes, but " << type
                           << " needs " << size;
    if (!isPlain(type))
      elements = DenseResourceElementsAttr::get(bytesType, handle);
  } else if (!isa<DenseIntOrFPElementsAttr, SparseElementsAttr>(elements)) {
    return b.emitError() << "cannot compile this kind of constant; use dense or dense_resource";
  } else if (!isPlain(type) || isa<SparseElementsAttr>(elements)) {
    elements = packBytes(elements, bytesType);
  }
  return symbols.constant(b, "constant", nestedArrayOf(elements.getShapedType()), elements,
                          runtime::bufferAlignment);
}

} // namespace passlens::rt
