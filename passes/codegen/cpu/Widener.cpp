#include "passes/codegen/cpu/Widener.h"

#include "passes/codegen/Passes.h"

#include "mlir/Dialect/ControlFlow/IR/ControlFlowOps.h"
#include "mlir/Dialect/MemRef/IR/MemRef.h"
#include "mlir/Dialect/Vector/IR/VectorOps.h"
#include "mlir/Transforms/RegionUtils.h"

using namespace mlir;

namespace passlens::codegen {

static bool areLaneTypes(TypeRange types) {
  return llvm::all_of(types, [](Type type) { return type.isSignlessIntOrIndexOrFloat(); });
}

/// A vector of other widths is packed more tightly than an array of them.
static bool fillsWholeBytes(Type type) {
  return type.isIndex() || (type.isSignlessIntOrFloat() &&
                            llvm::is_contained({8U, 16U, 32U, 64U}, type.getIntOrFloatBitWidth()));
}

bool hasVectorForm(Operation *op) {
  if (auto load = dyn_cast<memref::LoadOp>(op))
    return fillsWholeBytes(load.getType());
  if (auto store = dyn_cast<memref::StoreOp>(op))
    return fillsWholeBytes(store.getValue().getType());
  return (isa<scf::ForOp, cf::AssertOp>(op) || OpTrait::hasElementwiseMappableTraits(op)) &&
         areLaneTypes(op->getOperandTypes()) && areLaneTypes(op->getResultTypes());
}

Widener::Widener(OpBuilder &builder, scf::ForOp loop, Value first, int64_t laneCount, Mode mode)
    : builder(builder), dependence(loop.getInductionVar()), laneCount(laneCount), mode(mode) {
  firstLanes.map(loop.getInductionVar(), first);
}

Value Widener::lane(Value original, int64_t index) {
  Location loc = original.getLoc();
  if (std::optional<int64_t> stride = dependence.stride(original)) {
    Value first = firstLanes.lookupOrDefault(original);
    IndexMath math(builder, loc);
    int64_t distance = *stride * index;
    return distance == 0 ? first : math.value(math.add(first, math.constant(distance)));
  }
  if (Value vector = vectors.lookup(original))
    return vector::ExtractOp::create(builder, loc, vector, index);
  return copies[original][index];
}

Value Widener::vector(Value original) {
  Location loc = original.getLoc();
  VectorType type = vectorOf(original.getType());
  std::optional<int64_t> stride = dependence.stride(original);
  if (!stride) {
    Value vector = vectors.lookup(original);
    return vector ? vector : vector::FromElementsOp::create(builder, loc, type, copies[original]);
  }
  Value first = vector::BroadcastOp::create(builder, loc, type, lane(original, 0));
  if (*stride == 0)
    return first;
  auto distances =
      llvm::map_to_vector(llvm::seq(laneCount), [&](int64_t i) { return i * *stride; });
  Value steps = arith::ConstantOp::create(builder, loc, builder.getIndexVectorAttr(distances));
  return arith::AddIOp::create(builder, loc, first, steps);
}

void Widener::widen(Block &block) {
  for (Operation &op : block.without_terminator())
    widen(&op);
}

void Widener::widen(Operation *op) {
  bool hasConstantStride = op->getNumResults() == 1 && dependence.stride(op->getResult(0));
  if (!dependence.varies(op) || hasConstantStride) {
    builder.clone(*op, firstLanes);
    return;
  }
  bool asVectors = mode == Mode::Vectors && hasVectorForm(op);
  if (auto loop = dyn_cast<scf::ForOp>(op))
    return dependence.varies(loop.getInductionVar()) ? copyForEachLane(op) : widenLoop(loop);
  if (!asVectors)
    return copyForEachLane(op);
  if (auto guard = dyn_cast<cf::AssertOp>(op)) {
    Value all = vector::ReductionOp::create(builder, op->getLoc(), vector::CombiningKind::AND,
                                            vector(guard.getArg()));
    cf::AssertOp::create(builder, op->getLoc(), all, guard.getMsg());
  } else if (!isa<memref::LoadOp, memref::StoreOp>(op)) {
    widenElementwise(op);
  } else if (!widenAccess(op)) {
    copyForEachLane(op);
  }
}

void Widener::widenLoop(scf::ForOp loop) {
  bool asVectors = mode == Mode::Vectors && hasVectorForm(loop);
  auto flatten = [&](ValueRange originals) {
    Values widened;
    for (Value original : originals)
      for (int64_t index : llvm::seq(asVectors ? 1 : laneCount))
        widened.push_back(asVectors ? vector(original) : lane(original, index));
    return widened;
  };
  auto bind = [&](ValueRange originals, ValueRange widened) {
    for (auto [position, original] : llvm::enumerate(originals)) {
      if (asVectors)
        vectors[original] = widened[position];
      else
        copies[original] = widened.slice(position * laneCount, laneCount);
    }
  };
  auto body = [&](OpBuilder &, Location loc, Value iv, ValueRange carried) {
    firstLanes.map(loop.getInductionVar(), iv);
    bind(loop.getRegionIterArgs(), carried);
    widen(*loop.getBody());
    scf::YieldOp::create(builder, loc, flatten(loop.getYieldedValues()));
  };
  auto wide = scf::ForOp::create(builder, loop.getLoc(), lane(loop.getLowerBound(), 0),
                                 lane(loop.getUpperBound(), 0), lane(loop.getStep(), 0),
                                 flatten(loop.getInitArgs()), body, loop.getUnsignedCmp());
  bind(loop.getResults(), wide.getResults());
}

void Widener::widenElementwise(Operation *op) {
  IRMapping operands;
  for (Value operand : op->getOperands())
    operands.map(operand, vector(operand));
  Operation *wide = builder.clone(*op, operands);
  for (auto [original, result] : llvm::zip_equal(op->getResults(), wide->getResults())) {
    result.setType(vectorOf(original.getType()));
    vectors[original] = result;
  }
}

/// An access for each lane runs a little faster than a gather or scatter, but unrolling it as well
/// doubles the time that a convolution takes to compile.
static bool willBeUnrolled(Operation *op) {
  return op && (op->hasAttr(kUnrollAttr) || willBeUnrolled(op->getParentOp()));
}

bool Widener::widenAccess(Operation *access) {
  std::optional<int64_t> stride = dependence.accessStride(access);
  Location loc = access->getLoc();
  if (!stride || *stride == 0 || std::abs(*stride) > INT32_MAX / laneCount)
    return false;
  if (stride != 1 && (stride != 2 || isa<memref::StoreOp>(access))) {
    if (!willBeUnrolled(access))
      return false;
    widenStrided(access, *stride);
    return true;
  }
  if (auto store = dyn_cast<memref::StoreOp>(access)) {
    Value stored = vector(store.getValue());
    vector::StoreOp::create(builder, loc, stored, lane(store.getMemRef(), 0),
                            lane(store.getIndices().front(), 0));
    return true;
  }

  auto load = cast<memref::LoadOp>(access);
  IndexMath math(builder, loc);
  auto loadAt = [&](int64_t distance) -> Value {
    OpFoldResult index = math.add(lane(load.getIndices().front(), 0), math.constant(distance));
    return vector::LoadOp::create(builder, loc, vectorOf(load.getType()), lane(load.getMemRef(), 0),
                                  math.value(index));
  };
  Value result = loadAt(0);
  if (stride == 2) {
    // The second load starts one element early, so that it ends at the last one wanted.
    auto mask = llvm::map_to_vector(llvm::seq(laneCount), [&](int64_t index) {
      return 2 * index < laneCount ? 2 * index : 2 * index + 1;
    });
    result = vector::ShuffleOp::create(builder, loc, result, loadAt(laneCount - 1), mask);
  }
  vectors[load] = result;
  return true;
}

void Widener::widenStrided(Operation *access, int64_t stride) {
  ImplicitLocOpBuilder b(access->getLoc(), builder);
  auto distances = llvm::map_to_vector(llvm::seq(laneCount),
                                       [&](int64_t index) { return int32_t(index * stride); });
  Value offsets = arith::ConstantOp::create(b, b.getI32VectorAttr(distances));
  Value all = arith::ConstantOp::create(b, DenseElementsAttr::get(vectorOf(b.getI1Type()), true));
  Value first = lane(access->getOperands().back(), 0);
  if (auto store = dyn_cast<memref::StoreOp>(access)) {
    Value stored = vector(store.getValue());
    vector::ScatterOp::create(b, Type(), lane(store.getMemRef(), 0), first, offsets, all, stored);
    return;
  }
  auto load = cast<memref::LoadOp>(access);
  VectorType type = vectorOf(load.getType());
  vectors[load] = vector::GatherOp::create(b, type, lane(load.getMemRef(), 0), first, offsets, all,
                                           arith::ConstantOp::create(b, b.getZeroAttr(type)));
}

void Widener::copyForEachLane(Operation *op) {
  SetVector<Value> inputs(op->operand_begin(), op->operand_end());
  getUsedValuesDefinedAbove(op->getRegions(), inputs);
  for (int64_t index : llvm::seq(laneCount)) {
    IRMapping mapping;
    for (Value input : inputs)
      mapping.map(input, lane(input, index));
    Operation *copy = builder.clone(*op, mapping);
    for (auto [original, result] : llvm::zip_equal(op->getResults(), copy->getResults()))
      copies[original].push_back(result);
  }
}

} // namespace passlens::codegen
