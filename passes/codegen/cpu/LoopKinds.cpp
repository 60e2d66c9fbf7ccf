#include "passes/codegen/cpu/LoopKinds.h"

#include "passes/codegen/Dependence.h"

#include "mlir/Dialect/ControlFlow/IR/ControlFlowOps.h"
#include "mlir/Dialect/MemRef/Utils/MemRefUtils.h"

using namespace mlir;

namespace passlens::codegen {

bool onlyMapsInputsToOutputs(Region &region) {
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

} // namespace passlens::codegen
