#include "passes/rt/encoding/Encodings.h"

#include "mlir/Dialect/Arith/IR/Arith.h"

namespace passlens::rt {

using namespace mlir;

namespace {

constexpr StringLiteral valueStem = "__rt_attr_value";

/// `{i64 count, ptr}`
Type spanType(MLIRContext *context) {
  return LLVM::LLVMStructType::getLiteral(
      context, {IntegerType::get(context, 64), LLVM::LLVMPointerType::get(context)});
}

Value nullPointer(ImplicitLocOpBuilder &b) {
  return LLVM::ZeroOp::create(b, b.getType<LLVM::LLVMPointerType>());
}

/// LLVM's integers have no sign.
TypedAttr signless(Encoder &encoder, Attribute number) {
  if (auto integer = dyn_cast<IntegerAttr>(number))
    return IntegerAttr::get(encoder.llvmTypes.convertType(integer.getType()), integer.getValue());
  return cast<TypedAttr>(number);
}

/// The name of an element type that arrays and dense attributes may have.
TypeId elementName(Type type, unsigned leastIntegerBits, StringRef integerSuffix = "") {
  if (type.isF32())
    return "float";
  if (type.isF64())
    return "double";
  for (unsigned bits = leastIntegerBits; bits <= 64; bits *= 2)
    if (type.isSignlessInteger(bits) || type.isSignedInteger(bits))
      return ("int" + Twine(bits) + integerSuffix).str();
  return std::nullopt;
}

TypeId prefixed(StringRef prefix, const TypeId &name) {
  return name ? TypeId(prefix.str() + *name) : std::nullopt;
}

struct Scalar : AttributeEncoding {
  TypeId typeId(Encoder &encoder, Attribute attribute) const override {
    if (!isa<IntegerAttr, FloatAttr>(attribute))
      return std::nullopt;
    return encoder.nameOf(cast<TypedAttr>(attribute).getType());
  }
  Value encode(Encoder &encoder, Builder &b, Attribute attribute) const override {
    TypedAttr value = signless(encoder, attribute);
    return encoder.symbols.constant(b, valueStem, value.getType(), value);
  }
};

struct String : AttributeEncoding {
  TypeId typeId(Encoder &, Attribute attribute) const override {
    return isa<StringAttr>(attribute) ? TypeId("string") : std::nullopt;
  }
  Value encode(Encoder &encoder, Builder &b, Attribute attribute) const override {
    return encoder.encodeString(b, valueStem, cast<StringAttr>(attribute));
  }
};

/// Encodes a list of numbers of one type, keyed so that both spellings of it share their globals.
Value encodeNumbers(Encoder &encoder, ImplicitLocOpBuilder &b, ArrayAttr numbers) {
  auto buildData = [&](ImplicitLocOpBuilder &b, Type type) {
    auto values = llvm::map_to_vector(numbers, [&](Attribute number) -> Value {
      return arith::ConstantOp::create(b, signless(encoder, number));
    });
    return aggregate(b, type, values);
  };
  Type type = spanType(b.getContext());
  return encoder.symbols.record(b, valueStem, type, numbers, [&](ImplicitLocOpBuilder &b) {
    Value count = constantInt(b, numbers.size());
    if (numbers.empty())
      return aggregate(b, type, {count, nullPointer(b)});
    Type array = LLVM::LLVMArrayType::get(signless(encoder, numbers[0]).getType(), numbers.size());
    Value data = encoder.symbols.record(
        b, valueStem, array, numbers, [&](ImplicitLocOpBuilder &b) { return buildData(b, array); });
    return aggregate(b, type, {count, data});
  });
}

struct Array : AttributeEncoding {
  TypeId typeId(Encoder &, Attribute attribute) const override {
    auto array = dyn_cast<ArrayAttr>(attribute);
    if (!array || !llvm::all_of(array, llvm::IsaPred<IntegerAttr, FloatAttr>))
      return std::nullopt;
    if (array.empty())
      return "empty_arrayref";
    auto types = llvm::map_to_vector(array.getAsRange<TypedAttr>(),
                                     [](TypedAttr number) { return number.getType(); });
    return llvm::all_equal(types) ? prefixed("arrayref_", elementName(types[0], 32)) : std::nullopt;
  }
  Value encode(Encoder &encoder, Builder &b, Attribute attribute) const override {
    return encodeNumbers(encoder, b, cast<ArrayAttr>(attribute));
  }
};

struct DenseArray : AttributeEncoding {
  TypeId typeId(Encoder &, Attribute attribute) const override {
    auto array = dyn_cast<DenseArrayAttr>(attribute);
    return array ? prefixed("arrayref_", elementName(array.getElementType(), 8)) : std::nullopt;
  }
  Value encode(Encoder &encoder, Builder &b, Attribute attribute) const override {
    auto array = cast<DenseArrayAttr>(attribute);
    auto elements = DenseElementsAttr::getFromRawBuffer(
        RankedTensorType::get({array.size()}, array.getElementType()), array.getRawData());
    return encodeNumbers(encoder, b,
                         b.getArrayAttr(llvm::to_vector(elements.getValues<Attribute>())));
  }
};

/// `{{i64 count, ptr}, i64 rank, [rank] i64 shape}`
struct DenseElements : AttributeEncoding {
  TypeId typeId(Encoder &, Attribute attribute) const override {
    auto dense = dyn_cast<DenseIntOrFPElementsAttr>(attribute);
    if (!dense)
      return std::nullopt;
    return prefixed("customcall_tensorref_", elementName(dense.getElementType(), 32, "_t"));
  }

  Value encode(Encoder &encoder, Builder &b, Attribute attribute) const override {
    auto dense = cast<DenseElementsAttr>(attribute);
    ArrayRef<int64_t> shape = dense.getType().getShape();
    Type span = spanType(b.getContext());
    Type extents = LLVM::LLVMArrayType::get(b.getI64Type(), shape.size());
    Type type = LLVM::LLVMStructType::getLiteral(b.getContext(), {span, b.getI64Type(), extents});
    return encoder.symbols.record(b, valueStem, type, dense, [&](Builder &b) {
      Value payload = aggregate(b, span, {constantInt(b, dense.size()), data(encoder, b, dense)});
      Value rank = constantInt(b, shape.size());
      auto sizes = llvm::map_to_vector(shape, [&](int64_t size) { return constantInt(b, size); });
      return aggregate(b, type, {payload, rank, aggregate(b, extents, sizes)});
    });
  }

  static Value data(Encoder &encoder, Builder &b, DenseElementsAttr dense) {
    if (dense.empty())
      return nullPointer(b);
    Type element = encoder.llvmTypes.convertType(dense.getElementType());
    auto flat = DenseElementsAttr::getFromRawBuffer(RankedTensorType::get({dense.size()}, element),
                                                    dense.getRawData());
    return encoder.symbols.constant(b, valueStem, LLVM::LLVMArrayType::get(element, dense.size()),
                                    flat);
  }
};

class Enum : public Scalar {
public:
  explicit Enum(std::function<IntegerAttr(Attribute)> valueOf) : valueOf(std::move(valueOf)) {}

  TypeId typeId(Encoder &encoder, Attribute attribute) const override {
    IntegerAttr value = valueOf(attribute);
    return value ? Scalar::typeId(encoder, value) : std::nullopt;
  }
  Value encode(Encoder &encoder, Builder &b, Attribute attribute) const override {
    return Scalar::encode(encoder, b, valueOf(attribute));
  }

private:
  std::function<IntegerAttr(Attribute)> valueOf;
};

class Struct : public AttributeEncoding {
public:
  Struct(std::string id, std::function<DictionaryAttr(Attribute)> fieldsOf)
      : id(std::move(id)), fieldsOf(std::move(fieldsOf)) {}

  TypeId typeId(Encoder &encoder, Attribute attribute) const override {
    DictionaryAttr fields = fieldsOf(attribute);
    auto encodable = [&](NamedAttribute field) { return encoder.encodingOf(field.getValue()); };
    return fields && llvm::all_of(fields, encodable) ? TypeId(id) : std::nullopt;
  }
  Value encode(Encoder &encoder, Builder &b, Attribute attribute) const override {
    return encoder.encodeAttributes(b, fieldsOf(attribute));
  }

private:
  std::string id;
  std::function<DictionaryAttr(Attribute)> fieldsOf;
};

} // namespace

std::unique_ptr<AttributeEncoding> enumEncoding(std::function<IntegerAttr(Attribute)> valueOf) {
  return std::make_unique<Enum>(std::move(valueOf));
}

std::unique_ptr<AttributeEncoding>
structEncoding(std::string typeId, std::function<DictionaryAttr(Attribute)> fieldsOf) {
  return std::make_unique<Struct>(std::move(typeId), std::move(fieldsOf));
}

void addBuiltinEncodings(AttributeEncodings &encodings) {
  encodings.push_back(std::make_unique<Scalar>());
  encodings.push_back(std::make_unique<String>());
  encodings.push_back(std::make_unique<Array>());
  encodings.push_back(std::make_unique<DenseArray>());
  encodings.push_back(std::make_unique<DenseElements>());
}

} // namespace passlens::rt
