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
    elements = DenseElementsAttr::get(bytesType, ArrayRef(util::storedBytes(elements)));
  }
  return symbols.constant(b, "constant", nestedArrayOf(elements.getShapedType()), elements,
                          runtime::bufferAlignment);
}

} // namespace passlens::rt
