#include "passes/rt/encoding/Encodings.h"

#include "core/runtime/include/passlens/CustomCall.h"

#include "mlir/Conversion/LLVMCommon/MemRefBuilder.h"

namespace passlens::rt {

using namespace mlir;

namespace {

class ByValue : public ArgumentEncoding {
public:
  explicit ByValue(std::function<bool(Type)> accepts) : accepts(std::move(accepts)) {}

  TypeId typeId(Encoder &encoder, Type type) const override {
    return accepts(type) ? encoder.nameOf(type) : std::nullopt;
  }
  Value encode(Encoder &, Builder &, Type, Value value) const override { return value; }
  Value blank(Encoder &encoder, Builder &b, Type type) const override {
    return LLVM::ZeroOp::create(b, encoder.llvmTypes.convertType(type));
  }
  Value decode(Encoder &, Builder &, Type, Value slot) const override { return slot; }

private:
  std::function<bool(Type)> accepts;
};

/// `{i8 dtype, i8 rank, ptr data, [2 x rank] i64}`, the array being sizes and then strides.
class MemRefView : public ArgumentEncoding {
public:
  explicit MemRefView(std::function<std::optional<int>(Type)> dtypeOf)
      : dtypeOf(std::move(dtypeOf)) {}

  TypeId typeId(Encoder &, Type type) const override {
    auto memref = dyn_cast<MemRefType>(type);
    if (!memref || !dtypeOf(memref.getElementType()) || !memref.isStrided() ||
        memref.getMemorySpace() || memref.getRank() > INT8_MAX)
      return std::nullopt;
    return memref.getLayout().isIdentity() ? "memref_view" : "strided_memref_view";
  }

  Value encode(Encoder &encoder, Builder &b, Type type, Value value) const override {
    auto memref = cast<MemRefType>(type);
    MemRefDescriptor descriptor(value);
    SmallVector<Value> extents;
    for (auto [dim, size] : llvm::enumerate(memref.getShape()))
      extents.push_back(ShapedType::isDynamic(size) ? descriptor.size(b, b.getLoc(), dim)
                                                    : constantInt(b, size));
    SmallVector<int64_t> strides = memref.getStridesAndOffset().first;
    for (auto [dim, stride] : llvm::enumerate(strides))
      extents.push_back(ShapedType::isDynamic(stride) ? descriptor.stride(b, b.getLoc(), dim)
                                                      : constantInt(b, stride));
    // This pointer has the offset added.
    Value data = descriptor.bufferPtr(b, b.getLoc(), encoder.llvmTypes, memref);
    return record(b, memref, data, aggregate(b, extentsType(memref), extents));
  }

  Value blank(Encoder &, Builder &b, Type type) const override {
    auto memref = cast<MemRefType>(type);
    Value null = LLVM::ZeroOp::create(b, b.getType<LLVM::LLVMPointerType>());
    return record(b, memref, null, LLVM::ZeroOp::create(b, extentsType(memref)));
  }

  Value decode(Encoder &encoder, Builder &b, Type type, Value slot) const override {
    auto memref = cast<MemRefType>(type);
    Location loc = b.getLoc();
    auto field = [&](ArrayRef<int64_t> position) {
      return LLVM::ExtractValueOp::create(b, slot, position);
    };
    auto descriptor = MemRefDescriptor::poison(b, loc, encoder.llvmTypes.convertType(type));
    Value data = field({2});
    descriptor.setAllocatedPtr(b, loc, data);
    // The callee points at the first element, but users of the memref will add a static offset.
    int64_t offset = memref.getStridesAndOffset().second;
    offset = ShapedType::isDynamic(offset) ? 0 : offset;
    if (offset != 0)
      data = LLVM::GEPOp::create(b, data.getType(),
                                 encoder.llvmTypes.convertType(memref.getElementType()), data,
                                 ValueRange{constantInt(b, -offset)});
    descriptor.setAlignedPtr(b, loc, data);
    descriptor.setConstantOffset(b, loc, offset);
    for (int64_t dim = 0; dim < memref.getRank(); ++dim) {
      descriptor.setSize(b, loc, dim, field({3, dim}));
      descriptor.setStride(b, loc, dim, field({3, memref.getRank() + dim}));
    }
    return descriptor;
  }

private:
  static Type extentsType(MemRefType memref) {
    return LLVM::LLVMArrayType::get(IntegerType::get(memref.getContext(), 64),
                                    2 * memref.getRank());
  }

  Value record(Builder &b, MemRefType memref, Value data, Value extents) const {
    SmallVector<Value> fields{constantInt(b, *dtypeOf(memref.getElementType()), 8),
                              constantInt(b, memref.getRank(), 8), data, extents};
    auto types = llvm::to_vector(ValueRange(fields).getTypes());
    return aggregate(b, LLVM::LLVMStructType::getLiteral(b.getContext(), types), fields);
  }

  std::function<std::optional<int>(Type)> dtypeOf;
};

std::optional<int> builtinDtype(Type type) {
  Builder b(type.getContext());
  if (type.isSignedInteger())
    type = b.getIntegerType(type.getIntOrFloatBitWidth());
  const std::pair<Type, PasslensDtype> codes[] = {
      {b.getI1Type(), PASSLENS_I1},
      {b.getI8Type(), PASSLENS_I8},
      {b.getI16Type(), PASSLENS_I16},
      {b.getI32Type(), PASSLENS_I32},
      {b.getI64Type(), PASSLENS_I64},
      {b.getIntegerType(8, /*isSigned=*/false), PASSLENS_UI8},
      {b.getIntegerType(16, /*isSigned=*/false), PASSLENS_UI16},
      {b.getIntegerType(32, /*isSigned=*/false), PASSLENS_UI32},
      {b.getIntegerType(64, /*isSigned=*/false), PASSLENS_UI64},
      {b.getF16Type(), PASSLENS_F16},
      {b.getF32Type(), PASSLENS_F32},
      {b.getF64Type(), PASSLENS_F64},
      {b.getBF16Type(), PASSLENS_BF16},
      {ComplexType::get(b.getF32Type()), PASSLENS_COMPLEX_F32},
      {ComplexType::get(b.getF64Type()), PASSLENS_COMPLEX_F64}};
  for (auto [element, code] : codes)
    if (element == type)
      return code;
  return std::nullopt;
}

} // namespace

std::unique_ptr<ArgumentEncoding> byValueEncoding(std::function<bool(Type)> accepts) {
  return std::make_unique<ByValue>(std::move(accepts));
}

std::unique_ptr<ArgumentEncoding> memRefEncoding(std::function<std::optional<int>(Type)> dtypeOf) {
  return std::make_unique<MemRefView>(std::move(dtypeOf));
}

void addBuiltinEncodings(ArgumentEncodings &encodings) {
  encodings.push_back(byValueEncoding([](Type type) { return type.isIntOrFloat(); }));
  encodings.push_back(memRefEncoding(builtinDtype));
}

} // namespace passlens::rt
