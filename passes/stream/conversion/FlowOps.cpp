#include "passes/stream/conversion/ResourceBuilder.h"
#include "passes/util/Storage.h"

#include "mlir/IR/Matchers.h"
#include "llvm/ADT/TypeSwitch.h"

using namespace mlir;

namespace passlens::stream {
namespace {

using arith::CmpIPredicate;

/// The integer that a device repeats to fill with `element`, or null if no fill is that wide.
IntegerType patternType(Type element) {
  int64_t bits = 8 * util::storageBytes(element);
  return bits <= 64 && !isa<ComplexType>(element) ? IntegerType::get(element.getContext(), bits)
                                                  : nullptr;
}

Value toPattern(ResourceBuilder &b, Value value, IntegerType pattern) {
  Type type = value.getType();
  if (type.isIndex())
    return b.createOrFold<arith::IndexCastOp>(pattern, value);
  Type bits = b.getIntegerType(type.getIntOrFloatBitWidth());
  if (isa<FloatType>(type))
    value = b.createOrFold<arith::BitcastOp>(bits, value);
  else if (type != bits)
    value = UnrealizedConversionCastOp::create(b, bits, value).getResult(0);
  return bits == pattern ? value : b.createOrFold<arith::ExtUIOp>(pattern, value);
}

Lowered splatPattern(ResourceBuilder &b, Lowered tensor, Value pattern) {
  tensor.pattern = pattern;
  if (pattern.getType().isInteger(64))
    tensor.resource = b.placed<BuiltinSplatI64Op>(b.resourceType(), pattern, tensor.size);
  else
    tensor.resource = b.placed<AsyncSplatOp>(b.resourceType(), pattern, tensor.size);
  return tensor;
}

Lowered splat(ResourceBuilder &b, flow::TensorSplatOp op) {
  if (IntegerType pattern = patternType(op.getValue().getType()))
    return splatPattern(b, b.shape(op.getType(), op.getResultDims()),
                        toPattern(b, op.getValue(), pattern));
  Lowered tensor = b.allocate(op.getType(), op.getResultDims());
  linalg::FillOp::create(b, ValueRange(op.getValue()), ValueRange(b.map(tensor)));
  return tensor;
}

Lowered constant(ResourceBuilder &b, RankedTensorType type, ElementsAttr value) {
  SmallVector<Value> dims;
  for (auto [declared, extent] : llvm::zip_equal(type.getShape(), value.getShapedType().getShape()))
    if (ShapedType::isDynamic(declared))
      dims.push_back(b.index(extent));
  Lowered tensor = b.shape(type, dims);

  // A small constant costs less to keep in the program than to fill on each call.
  constexpr int64_t kMostStoredElements = 64;
  auto same = dyn_cast<SplatElementsAttr>(value);
  IntegerType pattern = patternType(type.getElementType());
  if (same && pattern && same.getNumElements() > 0) {
    APInt bits = isa<FloatType>(type.getElementType())
                     ? same.getSplatValue<APFloat>().bitcastToAPInt()
                     : same.getSplatValue<APInt>();
    tensor.pattern =
        arith::ConstantOp::create(b, b.getIntegerAttr(pattern, bits.zext(pattern.getWidth())));
    if (same.getNumElements() > kMostStoredElements)
      return splatPattern(b, tensor, tensor.pattern);
  }
  tensor.resource = b.placed<AsyncConstantOp>(b.resourceType(), value, tensor.size);
  return tensor;
}

Value byteOffset(ResourceBuilder &b, const Lowered &tensor, ValueRange indices) {
  Value offset = b.index(0);
  for (auto [index, extent] : llvm::zip_equal(indices, b.extents(tensor)))
    offset = b.createOrFold<arith::AddIOp>(index, b.createOrFold<arith::MulIOp>(extent, offset));
  return b.createOrFold<arith::MulIOp>(offset,
                                       b.index(util::storageBytes(tensor.type.getElementType())));
}

// Comparisons are unsigned, so that negative numbers fail too.

void requireInside(ResourceBuilder &b, const Lowered &tensor, ValueRange indices) {
  for (auto [index, extent] : llvm::zip_equal(indices, b.extents(tensor)))
    b.require(b.compare(CmpIPredicate::ult, index, extent), kIndexOutside);
}

Value sliceOffset(ResourceBuilder &b, const Lowered &tensor, ValueRange starts,
                  const Lowered &slice) {
  Value isEmpty = b.compare(CmpIPredicate::eq, slice.size, b.index(0));
  Value isOneRun = arith::ConstantIntOp::create(b, 1, 1);
  for (auto [start, length, extent] :
       llvm::zip_equal(starts, b.extents(slice), b.extents(tensor))) {
    Value startFits = b.compare(CmpIPredicate::ule, start, extent);
    Value endFits =
        b.compare(CmpIPredicate::ule, length, b.createOrFold<arith::SubIOp>(extent, start));
    b.require(b.createOrFold<arith::AndIOp>(startFits, endFits),
              "the slice reaches outside the tensor");
    Value isWhole = b.compare(CmpIPredicate::eq, length, extent);
    b.require(
        b.createOrFold<arith::OrIOp>(isEmpty, b.createOrFold<arith::OrIOp>(isWhole, isOneRun)),
        "the slice is not contiguous in memory");
    isOneRun =
        b.createOrFold<arith::AndIOp>(isOneRun, b.compare(CmpIPredicate::eq, length, b.index(1)));
  }
  // An empty slice may start past the last element.
  return b.createOrFold<arith::SelectOp>(isEmpty, b.index(0), byteOffset(b, tensor, starts));
}

Lowered slice(ResourceBuilder &b, flow::TensorSliceOp op) {
  Lowered source = b.get(op.getSource()), result = b.shape(op.getType(), op.getResultDims());
  Value offset = sliceOffset(b, source, op.getStartIndices(), result);
  result.resource =
      b.placed<AsyncSliceOp>(b.resourceType(), source.resource, source.size, offset, result.size);
  return result;
}

Lowered update(ResourceBuilder &b, flow::TensorUpdateOp op) {
  Lowered target = b.get(op.getTarget()), part = b.get(op.getUpdate());
  Value offset = sliceOffset(b, target, op.getStartIndices(), part);
  Value resource;
  if (!part.pattern) {
    resource =
        b.placed<AsyncUpdateOp>(target.resource, target.size, offset, part.resource, part.size);
  } else {
    Value end = b.createOrFold<arith::AddIOp>(offset, part.size);
    auto fill = [&]<typename OpTy>() -> Value {
      return b.placed<OpTy>(target.resource, target.size, offset, end, part.size, part.pattern);
    };
    resource = part.pattern.getType().isInteger(64) ? fill.operator()<BuiltinFillI64Op>()
                                                    : fill.operator()<AsyncFillOp>();
  }
  return {target.type, resource, target.size, target.dims};
}

Value load(ResourceBuilder &b, flow::TensorLoadOp op) {
  Lowered source = b.get(op.getSource());
  requireInside(b, source, op.getIndices());
  return AsyncLoadOp::create(b, op.getType(), source.resource, source.size,
                             byteOffset(b, source, op.getIndices()));
}

Lowered store(ResourceBuilder &b, flow::TensorStoreOp op) {
  Lowered target = b.get(op.getTarget());
  requireInside(b, target, op.getIndices());
  auto stored = AsyncStoreOp::create(b, target.resource, target.size,
                                     byteOffset(b, target, op.getIndices()), op.getValue());
  return {target.type, stored, target.size, target.dims};
}

Lowered view(ResourceBuilder &b, const Lowered &source, Type type, ValueRange dims) {
  Lowered result = b.shape(type, dims);
  b.require(b.compare(CmpIPredicate::eq, source.size, result.size),
            "the new shape does not have the size of the old one");
  result.resource = source.resource;
  if (result.type.getElementType() == source.type.getElementType())
    result.pattern = source.pattern;
  return result;
}

Lowered withStatedExtents(ResourceBuilder &b, Value tensor, ValueRange stated) {
  Lowered lowered = b.get(tensor);
  for (auto [actual, extent] : llvm::zip_equal(lowered.dims, stated))
    b.require(b.compare(CmpIPredicate::eq, actual, extent),
              "a tensor does not have the extents that this op expects");
  return lowered;
}

Lowered transfer(ResourceBuilder &b, flow::TensorTransferOp op) {
  Lowered tensor = b.get(op.getOperand());
  auto moved =
      AsyncTransferOp::create(b, b.resourceType(), tensor.resource, tensor.size, tensor.size,
                              op->getAttr(kSourceAttrName), op.getTarget(), nullptr);
  b.carryAttributes(moved);
  tensor.resource = moved;
  return tensor;
}

void dispatch(ResourceBuilder &b, flow::DispatchOp op) {
  SmallVector<Value> arguments, argumentSizes, resultSizes;
  for (auto [argument, stated] :
       llvm::zip_equal(op.getArguments(),
                       util::splitExtents(op.getArguments().getTypes(), op.getArgumentDims()))) {
    if (isa<RankedTensorType>(argument.getType())) {
      Lowered tensor = withStatedExtents(b, argument, stated);
      arguments.push_back(tensor.resource);
      argumentSizes.push_back(tensor.size);
    } else {
      arguments.push_back(argument);
    }
  }
  SmallVector<Lowered> results;
  for (auto [number, type, dims] : llvm::enumerate(
           op.getResultTypes(), util::splitExtents(op.getResultTypes(), op.getResultDims()))) {
    int64_t tied = util::tiedOperand(op.getTiedOperandsAttr(), number);
    results.push_back(tied != util::kUntied ? view(b, b.get(op.getArguments()[tied]), type, dims)
                                            : b.shape(type, dims));
    resultSizes.push_back(results.back().size);
  }
  auto converted = b.placed<AsyncDispatchOp>(SmallVector<Type>(results.size(), b.resourceType()),
                                             op.getEntryPoint(), op.getWorkload(), arguments,
                                             argumentSizes, resultSizes, op.getTiedOperandsAttr());
  for (auto [old, tensor, resource] :
       llvm::zip_equal(op.getResults(), results, converted.getResults()))
    b.set(old, {tensor.type, resource, tensor.size, tensor.dims});
}

Value extent(ResourceBuilder &b, tensor::DimOp op) {
  SmallVector<Value> extents = b.extents(b.get(op.getSource()));
  b.require(b.compare(CmpIPredicate::ult, op.getIndex(), b.index(std::ssize(extents))),
            "the tensor has no such dimension");
  Value chosen = b.index(0);
  for (auto [axis, candidate] : llvm::enumerate(extents))
    chosen = b.createOrFold<arith::SelectOp>(
        b.compare(CmpIPredicate::eq, op.getIndex(), b.index(static_cast<int64_t>(axis))), candidate,
        chosen);
  return chosen;
}

} // namespace

bool convertFlowOp(ResourceBuilder &b, Operation *op) {
  auto gives = [&](Lowered tensor) { b.set(op->getResult(0), std::move(tensor)); };
  bool known = true;
  TypeSwitch<Operation *>(op)
      .Case<arith::ConstantOp, flow::TensorDynamicConstantOp>([&](auto op) {
        gives(constant(b, cast<RankedTensorType>(op.getType()), cast<ElementsAttr>(op.getValue())));
      })
      .Case<flow::TensorEmptyOp, tensor::EmptyOp>(
          [&](auto op) { gives(b.allocate(op.getType(), op->getOperands())); })
      .Case([&](flow::TensorSplatOp op) { gives(splat(b, op)); })
      .Case([&](flow::TensorSliceOp op) { gives(slice(b, op)); })
      .Case([&](flow::TensorUpdateOp op) { gives(update(b, op)); })
      .Case([&](flow::TensorStoreOp op) { gives(store(b, op)); })
      .Case([&](flow::TensorTransferOp op) { gives(transfer(b, op)); })
      .Case<flow::TensorReshapeOp, flow::TensorBitcastOp>(
          [&](auto op) { gives(view(b, b.get(op.getSource()), op.getType(), op.getResultDims())); })
      .Case<flow::TensorTieShapeOp, flow::TensorBarrierOp>(
          [&](auto op) { gives(withStatedExtents(b, op.getOperand(), op.getOperandDims())); })
      .Case([&](flow::DispatchOp op) { dispatch(b, op); })
      .Case([&](flow::TensorLoadOp op) { op.replaceAllUsesWith(load(b, op)); })
      .Case([&](tensor::DimOp op) { op.replaceAllUsesWith(extent(b, op)); })
      .Default([&](Operation *) { known = false; });
  return known;
}

} // namespace passlens::stream
