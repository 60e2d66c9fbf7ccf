#include "passes/codegen/ElementEmitter.h"

#include "passes/codegen/IndexMath.h"

#include "mlir/Dialect/Bufferization/IR/Bufferization.h"
#include "mlir/Dialect/MemRef/IR/MemRef.h"
#include "mlir/Dialect/SCF/IR/SCF.h"
#include "mlir/Dialect/UB/IR/UBOps.h"
#include "mlir/IR/IRMapping.h"
#include "mlir/IR/Matchers.h"
#include "llvm/ADT/TypeSwitch.h"
#include "llvm/Support/SaveAndRestore.h"

using namespace mlir;

namespace passlens::codegen {

/// Whether an element of any result names one point of the parallel loops, the same for all.
static bool hasIndependentElements(linalg::LinalgOp op) {
  if (!op.hasPureTensorSemantics())
    return false;
  SmallVector<AffineMap> maps;
  for (OpOperand &init : op.getDpsInitsMutable()) {
    AffineMap map = op.getMatchingIndexingMap(&init);
    if (!map.isProjectedPermutation(/*allowZeroInResults=*/true))
      return false;
    for (auto [expr, extent] : llvm::zip_equal(map.getResults(), op.getShape(&init)))
      if (isa<AffineConstantExpr>(expr) && extent != 1)
        return false;
    maps.push_back(map);
  }
  return llvm::all_of(maps, [&](AffineMap map) {
    return getUnusedDimsBitVector(map) == getUnusedDimsBitVector(maps.front());
  });
}

/// Whether `op` has so little to do that reordering would change its result and gain nothing.
static bool isBrief(linalg::LinalgOp op) {
  constexpr double kMostIterations = 512;
  double iterations = 1;
  for (int64_t extent : op.getStaticLoopRanges()) {
    if (ShapedType::isDynamic(extent))
      return false;
    iterations *= double(extent);
  }
  return iterations <= kMostIterations;
}

/// A linalg reduction promises no order, but a loop does. These flags keep the freedom to
/// vectorize it, and to fuse a multiplication into the sum.
static void allowReordering(Value accumulator, Value updated) {
  Operation *combiner = updated.getDefiningOp();
  if (!isa_and_nonnull<arith::AddFOp, arith::MulFOp>(combiner) || !accumulator.hasOneUse() ||
      *accumulator.user_begin() != combiner)
    return;
  auto addFlags = [](Operation *op, arith::FastMathFlags flags) {
    auto interface = cast<arith::ArithFastMathInterface>(op);
    if (arith::FastMathFlagsAttr present = interface.getFastMathFlagsAttr())
      flags = flags | present.getValue();
    op->setAttr(interface.getFastMathAttrName(),
                arith::FastMathFlagsAttr::get(op->getContext(), flags));
  };
  addFlags(combiner, arith::FastMathFlags::reassoc | arith::FastMathFlags::contract);
  for (Value operand : combiner->getOperands())
    if (auto product = operand.getDefiningOp<arith::MulFOp>(); product && product->hasOneUse())
      addFlags(product, arith::FastMathFlags::contract);
}

ElementEmitter::Indices ElementEmitter::extentsOf(Value tensor) {
  OpBuilder outside(loop);
  return tensor::getMixedSizes(outside, tensor.getLoc(), tensor);
}

Value ElementEmitter::emit(Value tensor, ArrayRef<OpFoldResult> indices) {
  Location loc = tensor.getLoc();
  IndexMath math(builder, loc);
  Type elementType = getElementTypeOrSelf(tensor);
  auto extract = [&]() -> Value {
    return tensor::ExtractOp::create(builder, loc, tensor, math.values(indices));
  };
  Operation *producer = tensor.getDefiningOp();
  if (!producer || producer->getBlock() != loop->getBlock())
    return extract();

  return llvm::TypeSwitch<Operation *, Value>(producer)
      .Case([&](bufferization::ToTensorOp op) {
        return memref::LoadOp::create(builder, loc, op.getBuffer(), math.values(indices));
      })
      .Case([&](linalg::LinalgOp op) {
        return hasIndependentElements(op) ? emitLinalg(op, cast<OpResult>(tensor), indices)
                                          : extract();
      })
      .Case([&](arith::ConstantOp op) {
        auto splat = dyn_cast<SplatElementsAttr>(op.getValue());
        if (!splat || !elementType.isIntOrIndexOrFloat())
          return extract();
        return Value(arith::ConstantOp::create(builder, loc, splat.getSplatValue<TypedAttr>()));
      })
      .Case([&](tensor::EmptyOp) -> Value {
        // Any value will do, and zero makes runs repeatable.
        if (TypedAttr zero = builder.getZeroAttr(elementType))
          return arith::ConstantOp::create(builder, loc, zero);
        return ub::PoisonOp::create(builder, loc, elementType);
      })
      .Case([&](tensor::CastOp op) {
        return op.getSource().getType().hasRank() ? emit(op.getSource(), indices) : extract();
      })
      .Case([&](tensor::ExtractSliceOp op) {
        llvm::SmallBitVector dropped = op.getDroppedDims();
        Indices source = op.getMixedOffsets();
        const OpFoldResult *index = indices.begin();
        for (auto [axis, stride] : llvm::enumerate(op.getMixedStrides()))
          if (!dropped[axis])
            source[axis] = math.add(source[axis], math.mul(*index++, stride));
        return emit(op.getSource(), source);
      })
      .Case([&](tensor::ExpandShapeOp op) {
        Indices extents = op.getMixedOutputShape(), source;
        for (const ReassociationIndices &group : op.getReassociationIndices())
          source.push_back(math.linearize(indices.slice(group.front(), group.size()),
                                          ArrayRef(extents).slice(group.front(), group.size())));
        return emit(op.getSrc(), source);
      })
      .Case([&](tensor::CollapseShapeOp op) {
        Indices extents = extentsOf(op.getSrc()), source;
        for (auto [index, group] : llvm::zip_equal(indices, op.getReassociationIndices()))
          llvm::append_range(source, math.delinearize(index, ArrayRef(extents).slice(
                                                                 group.front(), group.size())));
        // Collapsing to rank 0 has no groups.
        source.resize(extents.size(), math.constant(0));
        return emit(op.getSrc(), source);
      })
      .Default([&](Operation *) { return extract(); });
}

bool ElementEmitter::isSameForRow(const Indices &point) {
  return llvm::all_of(point, [&](OpFoldResult index) {
    auto value = dyn_cast_if_present<Value>(index);
    return !value || llvm::is_contained(loop.getBody()->getArguments().drop_back(), value);
  });
}

Value ElementEmitter::emitLinalg(linalg::LinalgOp op, OpResult result,
                                 ArrayRef<OpFoldResult> indices) {
  // Loops that the result does not index stay null: they are summed over.
  Indices point(op.getNumLoops());
  for (auto [expr, index] :
       llvm::zip_equal(op.getIndexingMapMatchingResult(result).getResults(), indices))
    if (auto dim = dyn_cast<AffineDimExpr>(expr))
      point[dim.getPosition()] = index;

  OpBuilder::InsertionGuard guard(builder);
  if (rowEnd && isSameForRow(point)) {
    // One reduction may ask for another, which must then come first.
    Operation *asker = loop.getBody()->findAncestorOpInBlock(*builder.getBlock()->getParentOp());
    builder.setInsertionPoint(asker && asker->isBeforeInBlock(rowEnd) ? asker : rowEnd);
  }
  std::pair key(op.getOperation(), builder.getInsertionBlock());
  for (const Computed &earlier : computed[key])
    if (earlier.point == point)
      return earlier.results[result.getResultNumber()];
  Values results = emitAccumulation(op, point);
  computed[key].push_back({point, results});
  return results[result.getResultNumber()];
}

ElementEmitter::Values ElementEmitter::emitAccumulation(linalg::LinalgOp op, Indices point) {
  Location loc = op.getLoc();
  OpBuilder outside(loop);
  IndexMath math(outside, loc);
  SmallVector<Range, 4> ranges = op.createLoopRanges(outside, loc);
  SmallVector<size_t> summed;
  Values extents;
  for (auto [position, index] : llvm::enumerate(point)) {
    if (index)
      continue;
    index = math.constant(0);
    if (!isOneInteger(ranges[position].size)) {
      summed.push_back(position);
      extents.push_back(math.value(ranges[position].size));
    }
  }

  Values inits;
  for (OpOperand &init : op.getDpsInitsMutable()) {
    bool needed = !summed.empty() || op.payloadUsesValueFromOperand(&init);
    inits.push_back(needed ? emitOperand(op, init, point) : Value());
  }
  if (summed.empty())
    return emitBody(op, point, inits);

  bool unordered = !isBrief(op) && llvm::all_of(summed, [&](size_t position) {
    return op.getIteratorTypesArray()[position] == utils::IteratorType::reduction;
  });
  Values zeros(summed.size(), math.value(math.constant(0)));
  Values ones(summed.size(), math.value(math.constant(1)));
  auto body = [&](OpBuilder &, Location, ValueRange ivs, ValueRange accumulators) {
    for (auto [position, iv] : llvm::zip_equal(summed, ivs))
      point[position] = iv;
    Values updated = emitBody(op, point, accumulators);
    if (unordered)
      for (auto [before, after] : llvm::zip_equal(accumulators, updated))
        allowReordering(before, after);
    return updated;
  };
  return scf::buildLoopNest(builder, loc, zeros, extents, ones, inits, body).results;
}

Value ElementEmitter::emitOperand(linalg::LinalgOp op, OpOperand &operand, const Indices &point) {
  if (!isa<RankedTensorType>(operand.get().getType()))
    return operand.get();
  IndexMath math(builder, op.getLoc());
  return emit(operand.get(), math.apply(op.getMatchingIndexingMap(&operand), point));
}

ElementEmitter::Values ElementEmitter::emitBody(linalg::LinalgOp op, const Indices &point,
                                                ValueRange accumulators) {
  IRMapping mapping;
  for (OpOperand *input : op.getDpsInputOperands())
    if (op.payloadUsesValueFromOperand(input))
      mapping.map(op.getMatchingBlockArgument(input), emitOperand(op, *input, point));
  mapping.map(op.getRegionOutputArgs(), accumulators);

  // What stands for an op that depends on the iteration point, or null for any other op.
  auto inlined = [&](Operation *inner) -> Value {
    if (auto index = dyn_cast<linalg::IndexOp>(inner))
      return IndexMath(builder, index.getLoc()).value(point[index.getDim()]);
    auto extract = dyn_cast<tensor::ExtractOp>(inner);
    if (!extract)
      return nullptr;
    // A branch or an assertion may be what keeps the indices in range.
    llvm::SaveAndRestore<Operation *> stayHere(rowEnd, nullptr);
    Indices indices;
    for (Value index : extract.getIndices())
      indices.push_back(mapping.lookupOrDefault(index));
    return emit(mapping.lookupOrDefault(extract.getTensor()), indices);
  };

  for (Operation &inner : op.getBlock()->without_terminator()) {
    if (Value value = inlined(&inner)) {
      mapping.map(inner.getResult(0), value);
      continue;
    }
    builder.clone(inner, mapping)->walk([&](Operation *nested) {
      if (isa<linalg::IndexOp>(nested) && isa<linalg::LinalgOp>(nested->getParentOp()))
        return;
      OpBuilder::InsertionGuard guard(builder);
      builder.setInsertionPoint(nested);
      if (Value value = inlined(nested)) {
        nested->getResult(0).replaceAllUsesWith(value);
        nested->erase();
      }
    });
  }
  return llvm::map_to_vector(op.getBlock()->getTerminator()->getOperands(),
                             [&](Value yielded) { return mapping.lookupOrDefault(yielded); });
}

} // namespace passlens::codegen
