#include "passes/check/Check.h"
#include "passes/flow/transforms/ConvertElements.h"
#include "passes/input/Passes.h"
#include "passes/input/SmallFloats.h"
#include "passes/util/Rewriting.h"

#include "mlir/Dialect/Arith/Transforms/Passes.h"
#include "mlir/Dialect/Linalg/Transforms/Transforms.h"
#include "mlir/Dialect/Vector/IR/VectorOps.h"
#include "mlir/IR/DialectResourceBlobManager.h"
#include "mlir/Transforms/GreedyPatternRewriteDriver.h"

using namespace mlir;

namespace passlens::input {

#define GEN_PASS_DEF_EMULATESMALLFLOATS
#include "passes/input/Passes.h.inc"

namespace {

bool hasSmallFloats(Operation *op) {
  return llvm::any_of(op->getOperandTypes(), isSmallFloat) ||
         llvm::any_of(op->getResultTypes(), isSmallFloat);
}

SmallVector<Operation *> opsWithSmallFloats(ModuleOp module) {
  SmallVector<Operation *> ops;
  module.walk([&](Operation *op) {
    if (hasSmallFloats(op))
      ops.push_back(op);
  });
  return ops;
}

/// Upstream defines the scaling ops, and what becomes a scale, by its expansions of them.
LogicalResult expandScaling(ModuleOp module) {
  SmallVector<Operation *> ops;
  module.walk([&](Operation *op) {
    if (isa<arith::ScalingExtFOp, arith::ScalingTruncFOp>(op) ||
        (isa<arith::TruncFOp>(op) &&
         isa<Float8E8M0FNUType>(getElementTypeOrSelf(op->getResult(0)))))
      ops.push_back(op);
  });
  if (ops.empty())
    return success();
  RewritePatternSet patterns(module.getContext());
  arith::populateExpandScalingExtTruncPatterns(patterns);
  arith::populateExpandF8E8M0Patterns(patterns);
  return applyOpPatternsGreedily(
      ops, std::move(patterns),
      GreedyRewriteConfig().setStrictness(GreedyRewriteStrictness::ExistingAndNewOps));
}

/// Leaves no op that gives the bits a meaning, but scalar and vector arithmetic.
LogicalResult spellOut(IRRewriter &rewriter, Operation *op) {
  rewriter.setInsertionPoint(op);
  if (isa<vector::ContractionOp, vector::FMAOp, vector::MultiDimReductionOp, vector::OuterProductOp,
          vector::ReductionOp, vector::ScanOp, memref::AtomicRMWOp>(op))
    return op->emitOpError(
        "cannot be compiled on floats of 8 bits or fewer; arith.extf them first");
  // The others have a body of their own, or only move elements.
  if (auto named = dyn_cast<linalg::LinalgOp>(op);
      named && !isa<linalg::GenericOp, linalg::MapOp, linalg::ReduceOp, linalg::TransposeOp,
                    linalg::BroadcastOp>(op))
    return linalg::generalizeNamedOp(rewriter, named);
  if (!isa<check::ExpectEqOp, check::ExpectAlmostEqOp, vector::PrintOp>(op))
    return success();
  Type wide = rewriter.getF32Type();
  for (OpOperand &operand : op->getOpOperands()) {
    Value value = operand.get();
    if (isa<MemRefType>(value.getType()))
      value = bufferization::ToTensorOp::create(
          rewriter, op->getLoc(), memref::getTensorTypeFromMemRefType(value.getType()), value);
    if (isa<TensorType>(value.getType()))
      operand.set(flow::convertElements<arith::ExtFOp>(rewriter, op->getLoc(), value, wide));
    else
      operand.set(
          arith::ExtFOp::create(rewriter, op->getLoc(), withElement(value.getType(), wide), value));
  }
  return success();
}

/// Converts a float of 16 bits or more to `element`.
Value resize(ImplicitLocOpBuilder &b, Value value, Type element) {
  Type from = getElementTypeOrSelf(value), to = withElement(value.getType(), element);
  if (from == element)
    return value;
  if (from.getIntOrFloatBitWidth() < element.getIntOrFloatBitWidth())
    return arith::ExtFOp::create(b, to, value);
  return arith::TruncFOp::create(b, to, value);
}

LogicalResult computeWide(Operation *op) {
  if (!isa_and_present<arith::ArithDialect, math::MathDialect>(op->getDialect()) ||
      isa<arith::BitcastOp, arith::ConstantOp, arith::SelectOp>(op))
    return success();
  if (auto truncate = dyn_cast<arith::TruncFOp>(op);
      truncate && truncate.getRoundingmode().value_or(arith::RoundingMode::to_nearest_even) !=
                      arith::RoundingMode::to_nearest_even)
    return op->emitOpError("can only round to the nearest float of 8 bits or fewer; leave the "
                           "rounding mode out");
  if (llvm::any_of(op->getResults(), [](Value result) {
        return isa<Float8E8M0FNUType>(getElementTypeOrSelf(result));
      }))
    return op->emitOpError("cannot compute an f8E8M0FNU; compute an f32, and arith.truncf it");
  ImplicitLocOpBuilder b(op->getLoc(), op);
  for (OpOperand &operand : op->getOpOperands())
    if (isSmallFloat(operand.get().getType()))
      operand.set(decodeSmallFloat(b, operand.get()));
  if (isa<arith::ExtFOp, arith::TruncFOp>(op)) {
    Value source = op->getOperand(0);
    Type type = op->getResult(0).getType(), from = getElementTypeOrSelf(source);
    Type wide = from.getIntOrFloatBitWidth() > 32 ? Type(b.getF64Type()) : b.getF32Type();
    op->getResult(0).replaceAllUsesWith(isSmallFloat(type)
                                            ? encodeSmallFloat(b, resize(b, source, wide), type)
                                            : resize(b, source, getElementTypeOrSelf(type)));
    op->erase();
    return success();
  }
  b.setInsertionPointAfter(op);
  for (Value result : op->getResults()) {
    Type type = result.getType();
    if (!isSmallFloat(type))
      continue;
    SmallVector<OpOperand *> uses(llvm::make_pointer_range(result.getUses()));
    result.setType(withElement(type, b.getF32Type()));
    Value rounded = encodeSmallFloat(b, result, type);
    for (OpOperand *use : uses)
      use->set(rounded);
  }
  return success();
}

Type integerOfSameWidth(Type type) {
  return IntegerType::get(type.getContext(), getElementTypeOrSelf(type).getIntOrFloatBitWidth());
}

Attribute asBits(Attribute attribute) {
  Type type = cast<TypedAttr>(attribute).getType(), integer = integerOfSameWidth(type);
  if (auto scalar = dyn_cast<FloatAttr>(attribute))
    return IntegerAttr::get(integer, scalar.getValue().bitcastToAPInt());
  if (auto dense = dyn_cast<DenseElementsAttr>(attribute))
    return dense.bitcast(integer);
  ShapedType shaped = cast<ShapedType>(type).clone(integer);
  if (auto sparse = dyn_cast<SparseElementsAttr>(attribute))
    return SparseElementsAttr::get(shaped, sparse.getIndices(),
                                   sparse.getValues().bitcast(integer));
  return DenseResourceElementsAttr::get(shaped,
                                        cast<DenseResourceElementsAttr>(attribute).getRawHandle());
}

void storeAsIntegers(ModuleOp module) {
  AttrTypeReplacer replacer;
  replacer.addReplacement([](FloatType type) -> std::optional<Type> {
    return isSmallFloat(type) ? std::optional(integerOfSameWidth(type)) : std::nullopt;
  });
  replacer.addReplacement([](Attribute attribute) -> std::optional<Attribute> {
    if (isa<FloatAttr, DenseElementsAttr, SparseElementsAttr, DenseResourceElementsAttr>(
            attribute) &&
        isSmallFloat(cast<TypedAttr>(attribute).getType()))
      return asBits(attribute);
    return std::nullopt;
  });
  module.walk([&](Operation *op) {
    // Callers still see floats.
    Attribute signature = op->getDiscardableAttr("abi.signature");
    replacer.replaceElementsIn(op, /*replaceAttrs=*/true, /*replaceLocs=*/false,
                               /*replaceTypes=*/true);
    if (signature)
      op->setDiscardableAttr("abi.signature", signature);
  });
}

struct EmulateSmallFloatsPass : impl::EmulateSmallFloatsBase<EmulateSmallFloatsPass> {
  void runOnOperation() override {
    ModuleOp module = getOperation();
    if (failed(expandScaling(module)))
      return signalPassFailure();
    SmallVector<Operation *> ops = opsWithSmallFloats(module);
    if (ops.empty())
      return;
    util::AttributeCarrier carrier;
    IRRewriter rewriter(&getContext(), &carrier);
    for (Operation *op : ops)
      if (failed(spellOut(rewriter, op)))
        return signalPassFailure();
    for (Operation *op : opsWithSmallFloats(module))
      if (failed(computeWide(op)))
        return signalPassFailure();
    storeAsIntegers(module);
  }
};

} // namespace
} // namespace passlens::input
