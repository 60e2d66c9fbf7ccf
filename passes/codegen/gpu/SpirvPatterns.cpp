#include "passes/codegen/gpu/SpirvPatterns.h"

#include "passes/util/Storage.h"

#include "mlir/Dialect/GPU/IR/GPUDialect.h"
#include "mlir/Dialect/MemRef/IR/MemRef.h"
#include "mlir/Dialect/SPIRV/IR/SPIRVOps.h"

using namespace mlir;

namespace passlens::codegen {
namespace {

/// Above that of upstream's patterns for the same ops.
constexpr unsigned kBenefit = 10;

Value constant(OpBuilder &builder, Location loc, Type type, int64_t value) {
  return spirv::ConstantOp::create(builder, loc, type, builder.getIntegerAttr(type, value));
}

/// One element of a flattened memref.
struct Element {
  Element(OpBuilder &builder, Location loc, const TypeConverter &converter, MemRefType type,
          Value base, ValueRange indices) {
    // A memref without elements is not flattened, but no access to one ever runs.
    if (indices.size() > 1 && !llvm::is_contained(type.getShape(), 0))
      return;
    if (isa<spirv::PointerType>(base.getType())) {
      pointer = spirv::AccessChainOp::create(builder, loc, base, indices);
      return;
    }
    Type element = type.getElementType();
    // A boolean has no layout in SPIR-V.
    isBooleanByte = element.isInteger(1);
    Type stored = isBooleanByte ? builder.getI8Type() : converter.convertType(element);
    if (!stored)
      return;
    int64_t bytes = util::storageBytes(element);
    for (Value index : indices) {
      Value offset =
          spirv::IMulOp::create(builder, loc, index, constant(builder, loc, base.getType(), bytes));
      base = spirv::IAddOp::create(builder, loc, base, offset);
    }
    pointer = spirv::ConvertUToPtrOp::create(
        builder, loc, spirv::PointerType::get(stored, spirv::StorageClass::PhysicalStorageBuffer),
        base);
    access = builder.getAttr<spirv::MemoryAccessAttr>(spirv::MemoryAccess::Aligned);
    alignment = builder.getI32IntegerAttr(int32_t(bytes));
  }

  Value pointer;
  spirv::MemoryAccessAttr access;
  IntegerAttr alignment;
  bool isBooleanByte = false;
};

struct ConvertLoad : OpConversionPattern<memref::LoadOp> {
  using Base::Base;
  LogicalResult matchAndRewrite(memref::LoadOp op, OpAdaptor adaptor,
                                ConversionPatternRewriter &rewriter) const override {
    Location loc = op.getLoc();
    Element element(rewriter, loc, *getTypeConverter(), op.getMemRefType(), adaptor.getMemref(),
                    adaptor.getIndices());
    if (!element.pointer)
      return failure();
    Value value =
        spirv::LoadOp::create(rewriter, loc, element.pointer, element.access, element.alignment);
    if (element.isBooleanByte)
      value = spirv::INotEqualOp::create(rewriter, loc, value,
                                         constant(rewriter, loc, value.getType(), 0));
    rewriter.replaceOp(op, value);
    return success();
  }
};

struct ConvertStore : OpConversionPattern<memref::StoreOp> {
  using Base::Base;
  LogicalResult matchAndRewrite(memref::StoreOp op, OpAdaptor adaptor,
                                ConversionPatternRewriter &rewriter) const override {
    Location loc = op.getLoc();
    Element element(rewriter, loc, *getTypeConverter(), op.getMemRefType(), adaptor.getMemref(),
                    adaptor.getIndices());
    if (!element.pointer)
      return failure();
    Value value = adaptor.getValue();
    if (element.isBooleanByte) {
      Value one = constant(rewriter, loc, rewriter.getI8Type(), 1);
      value = spirv::SelectOp::create(rewriter, loc, value, one,
                                      constant(rewriter, loc, one.getType(), 0));
    }
    rewriter.replaceOpWithNewOp<spirv::StoreOp>(op, element.pointer, value, element.access,
                                                element.alignment);
    return success();
  }
};

struct ConvertView : OpConversionPattern<memref::ViewOp> {
  using Base::Base;
  LogicalResult matchAndRewrite(memref::ViewOp op, OpAdaptor adaptor,
                                ConversionPatternRewriter &rewriter) const override {
    rewriter.replaceOpWithNewOp<spirv::IAddOp>(op, adaptor.getSource(), adaptor.getByteShift());
    return success();
  }
};

/// Only dense memrefs have a converted type, and a reshape of one has the same address.
template <typename Op>
struct ConvertReshape : OpConversionPattern<Op> {
  using OpConversionPattern<Op>::OpConversionPattern;
  LogicalResult matchAndRewrite(Op op, typename Op::Adaptor adaptor,
                                ConversionPatternRewriter &rewriter) const override {
    if (!this->getTypeConverter()->convertType(op.getType()))
      return failure();
    rewriter.replaceOp(op, adaptor.getOperands().front());
    return success();
  }
};

struct ConvertBFloatConstant : OpConversionPattern<arith::ConstantOp> {
  using Base::Base;
  LogicalResult matchAndRewrite(arith::ConstantOp op, OpAdaptor adaptor,
                                ConversionPatternRewriter &rewriter) const override {
    if (!op.getType().isBF16())
      return failure();
    APInt bits = cast<FloatAttr>(op.getValue()).getValue().bitcastToAPInt();
    rewriter.replaceOp(op,
                       constant(rewriter, op.getLoc(), rewriter.getI16Type(), bits.getSExtValue()));
    return success();
  }
};

/// Vulkan may fuse and reorder arithmetic unless it is told not to, and MLIR only if told so.
template <typename Op, typename SpirvOp>
struct ConvertExactly : OpConversionPattern<Op> {
  using OpConversionPattern<Op>::OpConversionPattern;
  LogicalResult matchAndRewrite(Op op, typename Op::Adaptor adaptor,
                                ConversionPatternRewriter &rewriter) const override {
    if (bitEnumContainsAll(op.getFastmath(), arith::FastMathFlags::contract) ||
        adaptor.getLhs().getType() != op.getType())
      return failure();
    rewriter.replaceOpWithNewOp<SpirvOp>(op, adaptor.getLhs(), adaptor.getRhs())
        ->setAttr("no_contraction", rewriter.getUnitAttr());
    return success();
  }
};

} // namespace

void addKernelTypeConversions(SPIRVTypeConverter &converter) {
  converter.addConversion(
      [](BFloat16Type type) { return IntegerType::get(type.getContext(), 16); });
  converter.addConversion([&converter](MemRefType type) -> Type {
    if (!type.getLayout().isIdentity())
      return nullptr;
    if (!gpu::GPUDialect::hasWorkgroupMemoryAddressSpace(type))
      return IntegerType::get(type.getContext(), 64);
    Type element = converter.convertType(type.getElementType());
    if (!element)
      return nullptr;
    return spirv::PointerType::get(spirv::ArrayType::get(element, type.getNumElements()),
                                   spirv::StorageClass::Workgroup);
  });
  // Upstream would pack narrow integers into i32 and widen 8-bit floats' bits, giving wrong
  // results.
  converter.addConversion([](Type type) -> std::optional<Type> {
    if (!type.isIntOrFloat() || type.isInteger(1))
      return std::nullopt;
    unsigned bits = type.getIntOrFloatBitWidth();
    bool isNative = llvm::is_contained({16U, 32U, 64U}, bits) || type.isInteger(8);
    return isNative ? std::optional<Type>() : Type();
  });
}

void populateKernelToSpirvPatterns(const SPIRVTypeConverter &converter,
                                   RewritePatternSet &patterns) {
  patterns.add<ConvertLoad, ConvertStore, ConvertView, ConvertReshape<memref::CastOp>,
               ConvertReshape<memref::CollapseShapeOp>, ConvertReshape<memref::ExpandShapeOp>,
               ConvertBFloatConstant, ConvertExactly<arith::AddFOp, spirv::FAddOp>,
               ConvertExactly<arith::SubFOp, spirv::FSubOp>,
               ConvertExactly<arith::MulFOp, spirv::FMulOp>,
               ConvertExactly<arith::DivFOp, spirv::FDivOp>>(converter, patterns.getContext(),
                                                             kBenefit);
}

} // namespace passlens::codegen
