#include "passes/codegen/LoopKinds.h"

#include "passes/codegen/Dependence.h"

#include "mlir/Dialect/ControlFlow/IR/ControlFlowOps.h"
#include "mlir/Dialect/MemRef/Utils/MemRefUtils.h"

using namespace mlir;

namespace passlens::codegen {

/// Whether `region` has no effects but assertions and writes to buffers that it does not read.
static bool onlyMapsInputsToOutputs(Region &region) {
  llvm::DenseSet<Value> read, written;
  WalkResult walk = region.walk([&](Operation *op) {
    if (isa<cf::AssertOp>(op) || op->hasTrait<OpTrait::HasRecursiveMemoryEffects>() ||
        isMemoryEffectFree(op))
      return WalkResult::advance();
    auto interface = dyn_cast<MemoryEffectOpInterface>(op);
    if (!interface)
      return WalkResult::interrupt();
    SmallVector<MemoryEffects::EffectInstance> effects;
    interface.getEffects(effects);
    for (const MemoryEffects::EffectInstance &effect : effects) {
      auto memref = dyn_cast_or_null<MemrefValue>(effect.getValue());
      if (!memref)
        return WalkResult::interrupt();
      Value buffer = memref::skipViewLikeOps(memref);
      // Each run of the region has its own scratch buffers.
      if (buffer.getDefiningOp<memref::AllocOp>() && region.isAncestor(buffer.getParentRegion()))
        continue;
      (isa<MemoryEffects::Read>(effect.getEffect()) ? read : written).insert(buffer);
    }
    return WalkResult::advance();
  });
  return !walk.wasInterrupted() &&
         llvm::none_of(written, [&](Value buffer) { return read.contains(buffer); });
}

bool isRepeatable(scf::ParallelOp loop) {
  return isNormalized(loop) && loop.getNumResults() == 0 &&
         onlyMapsInputsToOutputs(loop.getRegion());
}

SmallVector<scf::ParallelOp> findSharedLoops(func::FuncOp kernel) {
  SmallVector<scf::ParallelOp> loops;
  WalkResult walk = kernel.getBody().walk<WalkOrder::PreOrder>([&](Operation *op) {
    if (auto loop = dyn_cast<scf::ParallelOp>(op)) {
      loops.push_back(loop);
      return isRepeatable(loop) ? WalkResult::skip() : WalkResult::interrupt();
    }
    bool harmless = isa<scf::IfOp, cf::AssertOp, memref::LoadOp>(op) || isMemoryEffectFree(op);
    return harmless ? WalkResult::advance() : WalkResult::interrupt();
  });
  if (walk.wasInterrupted() || !onlyMapsInputsToOutputs(kernel.getBody()))
    return {};
  return loops;
}

scf::ParallelOp findRowLoop(scf::ParallelOp rows) {
  auto row = dyn_cast_or_null<scf::ParallelOp>(rows.getBody()->getTerminator()->getPrevNode());
  return row && row.getNumLoops() == 1 && isRepeatable(row) &&
                 rows.isDefinedOutsideOfLoop(row.getUpperBound().front())
             ? row
             : nullptr;
}

void removeDimension(scf::ParallelOp loop, unsigned dimension, Value index) {
  loop.getBody()->getArgument(dimension).replaceAllUsesWith(index);
  loop.getBody()->eraseArgument(dimension);
  loop.getLowerBoundMutable().erase(dimension);
  loop.getUpperBoundMutable().erase(dimension);
  loop.getStepMutable().erase(dimension);
}

scf::ForOp perfectlyNestedLoop(scf::ForOp outer) {
  auto inner = dyn_cast<scf::ForOp>(outer.getBody()->front());
  bool perfect =
      inner && inner->getNextNode() == outer.getBody()->getTerminator() && isNormalized(outer) &&
      isNormalized(inner) && outer.isDefinedOutsideOfLoop(inner.getUpperBound()) &&
      llvm::equal(inner.getInitArgs(), outer.getRegionIterArgs()) &&
      llvm::equal(inner.getResults(), outer.getYieldedValues()) &&
      llvm::all_of(outer.getRegionIterArgs(), [](Value carried) { return carried.hasOneUse(); });
  return perfect ? inner : nullptr;
}

static bool isAssociative(Operation *op) {
  if (!op->getResult(0).getType().isIntOrFloat() ||
      !isa<arith::AddIOp, arith::MulIOp, arith::AndIOp, arith::OrIOp, arith::MinSIOp,
           arith::MaxSIOp, arith::MinUIOp, arith::MaxUIOp, arith::AddFOp, arith::MulFOp,
           arith::MinimumFOp, arith::MaximumFOp, arith::MinNumFOp, arith::MaxNumFOp>(op))
    return false;
  if (!isa<arith::AddFOp, arith::MulFOp>(op))
    return true;
  arith::FastMathFlagsAttr flags = cast<arith::ArithFastMathInterface>(op).getFastMathFlagsAttr();
  return flags && bitEnumContainsAll(flags.getValue(), arith::FastMathFlags::reassoc);
}

SmallVector<Operation *> findCombiners(scf::ForOp loop) {
  if (!isNormalized(loop))
    return {};
  SmallVector<Operation *> combiners;
  for (auto [carried, yielded] :
       llvm::zip_equal(loop.getRegionIterArgs(), loop.getYieldedValues())) {
    Operation *combiner = yielded.getDefiningOp();
    if (!carried.hasOneUse() || *carried.user_begin() != combiner || !combiner->hasOneUse() ||
        !isAssociative(combiner))
      return {};
    combiners.push_back(combiner);
  }
  return combiners;
}

TypedAttr neutralElement(Operation *combiner) {
  // Adding +0 would lose the sign of a sum of negative zeros.
  if (auto sum = dyn_cast<arith::AddFOp>(combiner))
    return FloatAttr::get(sum.getType(), -0.0);
  return *arith::getNeutralElement(combiner);
}

} // namespace passlens::codegen
