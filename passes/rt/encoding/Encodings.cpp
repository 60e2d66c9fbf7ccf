#include "passes/rt/encoding/Encodings.h"

#include "passes/rt/Rt.h"

#include "mlir/Dialect/Arith/IR/Arith.h"

namespace passlens::rt {

using namespace mlir;

namespace {

TypeId builtinName(Type type) {
  if (type.isF16())
    return "eigen_half";
  if (type.isF32())
    return "float";
  if (type.isF64())
    return "double";
  if (type.isSignlessInteger(1))
    return "bool";
  if (type.isUnsignedInteger(8))
    return "uint8";
  if (type.isInteger(32) || type.isInteger(64))
    return (type.isUnsignedInteger() ? "uint" : "int") +
           std::to_string(type.getIntOrFloatBitWidth());
  return std::nullopt;
}

template <typename Encodings, typename Subject>
auto *firstMatch(Encoder &encoder, const Encodings &encodings, Subject subject) {
  auto found = llvm::find_if(
      encodings, [&](const auto &encoding) { return encoding->typeId(encoder, subject); });
  return found == encodings.end() ? nullptr : found->get();
}

} // namespace

Encoder::Encoder(ModuleOp module, const Extensions &extensions)
    : symbols(module), llvmTypes(module.getContext()), names{builtinName} {
  opaqueTypes.addConversion(
      [](KernelContextType type) { return LLVM::LLVMPointerType::get(type.getContext()); });
  opaqueTypes.addConversion([](StatusType type) { return IntegerType::get(type.getContext(), 1); });
  addBuiltinEncodings(arguments);
  addBuiltinEncodings(attributes);

  if (extensions.addTypeConversions)
    extensions.addTypeConversions(opaqueTypes);
  if (extensions.addTypeIdNames)
    extensions.addTypeIdNames(names);
  if (extensions.addArgumentEncodings)
    extensions.addArgumentEncodings(arguments);
  if (extensions.addAttributeEncodings)
    extensions.addAttributeEncodings(attributes);

  llvmTypes.addConversion([this](Type type) -> std::optional<Type> {
    if (Type converted = opaqueTypes.convertType(type))
      return converted;
    return std::nullopt;
  });
}

TypeId Encoder::nameOf(Type type) const {
  for (const auto &name : names)
    if (TypeId id = name(type))
      return id;
  return std::nullopt;
}

const ArgumentEncoding *Encoder::encodingOf(Type type) {
  return firstMatch(*this, arguments, type);
}

const AttributeEncoding *Encoder::encodingOf(Attribute attribute) {
  return firstMatch(*this, attributes, attribute);
}

Value Encoder::encodeString(Builder &b, StringRef stem, StringAttr text) {
  Type type = LLVM::LLVMStructType::getLiteral(
      b.getContext(), {b.getI64Type(), b.getType<LLVM::LLVMPointerType>()});
  return symbols.record(b, stem, type, text, [&](Builder &b) {
    return aggregate(b, type, {constantInt(b, text.size()), symbols.text(b, "__rt_str", text)});
  });
}

Value Encoder::encodeAttributes(Builder &b, DictionaryAttr all) {
  Type type = LLVM::LLVMArrayType::get(b.getType<LLVM::LLVMPointerType>(), 1 + 3 * all.size());
  return symbols.record(b, "__rt_custom_call_attrs", type, all, [&](Builder &b) {
    SmallVector<Value> pointers(1);
    // A dictionary is sorted bytewise already.
    for (NamedAttribute attribute : all) {
      const AttributeEncoding *encoding = encodingOf(attribute.getValue());
      pointers.push_back(encodeString(b, "__rt_attr_name", attribute.getName()));
      pointers.push_back(symbols.typeId(b, *encoding->typeId(*this, attribute.getValue())));
      pointers.push_back(encoding->encode(*this, b, attribute.getValue()));
    }
    pointers[0] =
        symbols.constant(b, "__rt_num_attrs", b.getI64Type(), b.getI64IntegerAttr(all.size()));
    return aggregate(b, type, pointers);
  });
}

Value constantInt(ImplicitLocOpBuilder &b, int64_t value, unsigned bits) {
  return arith::ConstantOp::create(b, b.getIntegerAttr(b.getIntegerType(bits), value));
}

Value aggregate(ImplicitLocOpBuilder &b, Type type, ValueRange fields) {
  Value whole = LLVM::UndefOp::create(b, type);
  for (auto [index, field] : llvm::enumerate(fields))
    whole = LLVM::InsertValueOp::create(b, whole, field, static_cast<int64_t>(index));
  return whole;
}

Value castTo(ImplicitLocOpBuilder &b, Type type, Value value) {
  if (value.getType() == type)
    return value;
  return UnrealizedConversionCastOp::create(b, type, value).getResult(0);
}

} // namespace passlens::rt
