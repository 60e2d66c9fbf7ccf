#include "passes/rt/encoding/HalExtensions.h"

#include "core/runtime/include/passlens/CustomCall.h"
#include "passes/hal/HalAttrs.h"
#include "passes/rt/Rt.h"

namespace passlens::rt {

using namespace mlir;

namespace {

/// A reference to an LLVM function or global. The value pointer is its address.
struct SymbolAddress : AttributeEncoding {
  TypeId typeId(Encoder &encoder, Attribute attribute) const override {
    auto symbol = dyn_cast<FlatSymbolRefAttr>(attribute);
    if (!symbol || !isa_and_present<LLVM::LLVMFuncOp, LLVM::GlobalOp>(
                       encoder.symbols.lookup(symbol.getValue())))
      return std::nullopt;
    return "symbol";
  }
  Value encode(Encoder &, Builder &b, Attribute attribute) const override {
    return LLVM::AddressOfOp::create(b, b.getType<LLVM::LLVMPointerType>(),
                                     cast<FlatSymbolRefAttr>(attribute));
  }
};

TypeId extraName(Type type) {
  if (isa<hal::DeviceType>(type))
    return "device";
  if (isa<hal::BufferType>(type))
    return "buffer";
  if (type == LLVM::LLVMPointerType::get(type.getContext()))
    return "opaque";
  if (type.isIndex())
    return "index";
  if (type.isBF16())
    return "bfloat16";
  if (type.isUnsignedInteger(16))
    return "uint16";
  if (type.isInteger(8) || type.isInteger(16))
    return "int" + std::to_string(type.getIntOrFloatBitWidth());
  return std::nullopt;
}

void addArguments(ArgumentEncodings &encodings) {
  encodings.push_back(byValueEncoding(
      llvm::IsaPred<hal::DeviceType, hal::BufferType, LLVM::LLVMPointerType, IndexType>));
  encodings.push_back(memRefEncoding([](Type element) {
    return element.isIndex() ? std::optional<int>(PASSLENS_I64) : std::nullopt;
  }));
}

void addAttributes(AttributeEncodings &encodings) {
  encodings.push_back(std::make_unique<SymbolAddress>());
  encodings.push_back(enumEncoding([](Attribute attribute) {
    auto expectation = dyn_cast<ExpectationAttr>(attribute);
    if (!expectation)
      return IntegerAttr();
    return Builder(attribute.getContext()).getI32IntegerAttr(int32_t(expectation.getValue()));
  }));
  encodings.push_back(structEncoding(
      "dictionary", [](Attribute attribute) { return dyn_cast<DictionaryAttr>(attribute); }));
}

} // namespace

void addHandleConversions(TypeConverter &converter) {
  converter.addConversion([](Type type) -> std::optional<Type> {
    if (isa<hal::DeviceType, hal::BufferType>(type))
      return LLVM::LLVMPointerType::get(type.getContext());
    return std::nullopt;
  });
}

Extensions halExtensions() {
  return {.addTypeConversions = addHandleConversions,
          .addTypeIdNames = [](TypeIdNames &names) { names.emplace_back(extraName); },
          .addArgumentEncodings = addArguments,
          .addAttributeEncodings = addAttributes};
}

} // namespace passlens::rt
