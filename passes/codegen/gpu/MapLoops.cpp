#include "passes/codegen/Cleanup.h"
#include "passes/codegen/Kernels.h"
#include "passes/codegen/LoopKinds.h"
#include "passes/codegen/gpu/Passes.h"
#include "passes/codegen/gpu/Workgroup.h"

#include "mlir/Dialect/SCF/Transforms/Transforms.h"
#include "mlir/Dialect/SCF/Utils/Utils.h"

using namespace mlir;

namespace passlens::codegen {

#define GEN_PASS_DEF_GPUMAPLOOPS
#include "passes/codegen/gpu/Passes.h.inc"

namespace {

bool isStraight(Operation *loop, size_t mostOps) {
  auto &body = loop->getRegion(0).front().getOperations();
  return body.size() <= mostOps &&
         llvm::all_of(body, [](Operation &op) { return op.getNumRegions() == 0; });
}

/// Memory is read at full speed only with several loads in flight for each thread.
int64_t elementsAtOnce(scf::ParallelOp loop) {
  constexpr double fewestElements = 1 << 19;
  constexpr size_t mostOps = 128;
  return estimateSize(loop.getUpperBound()) >= fewestElements && isStraight(loop, mostOps) ? 4 : 1;
}

void giveEachThreadElements(scf::ParallelOp loop, Workgroup &workgroup) {
  OpFoldResult elements = workgroup.math.product(getAsOpFoldResult(loop.getUpperBound()));
  workgroup.runTogether(loop, workgroup.enterThreadLoop(elements, elementsAtOnce(loop)));
}

/// The kernel writes none of its inputs, so a barrier does not change what a load of one gives.
bool reuseLoads(func::FuncOp kernel) {
  DenseMap<std::tuple<Block *, Value, Value>, Value> loaded;
  bool changed = false;
  kernel.walk([&](memref::LoadOp load) {
    if (load.getIndices().size() != 1 || load.getMemRefType().getMemorySpace())
      return;
    auto [first, isNew] =
        loaded.try_emplace({load->getBlock(), load.getMemRef(), load.getIndices().front()}, load);
    if (isNew)
      return;
    load.replaceAllUsesWith(first->second);
    load.erase();
    changed = true;
  });
  return changed;
}

/// Gives the number of workgroups that are worth launching.
int64_t mapLoops(ArrayRef<scf::ParallelOp> loops) {
  int64_t groups = 1;
  bool hasSharedMemory = true;
  for (scf::ParallelOp loop : loops) {
    Workgroup workgroup(loop);
    // There is workgroup memory for one loop only.
    if (hasSharedMemory && (tileContraction(loop, workgroup) || shareReductions(loop, workgroup)))
      hasSharedMemory = false;
    else
      giveEachThreadElements(loop, workgroup);
    groups = std::max(groups, workgroup.usefulGroups());
    loop.erase();
  }
  return groups;
}

void runOnOneThread(Block &body) {
  Operation *first = &body.front(), *end = body.getTerminator();
  Workgroup workgroup(first);
  workgroup.enterThreadLoop(workgroup.math.constant(1));
  workgroup.builder.getInsertionBlock()->getOperations().splice(
      workgroup.builder.getInsertionPoint(), body.getOperations(), first->getIterator(),
      end->getIterator());
}

/// A long loop that threads cannot share, such as an argmax, has loads to overlap. With fewer
/// iterations it also stays within what lavapipe allows a thread.
void unrollIfLong(scf::ForOp loop) {
  constexpr uint64_t fewestIterations = 16384, factor = 16;
  constexpr size_t mostOps = 64;
  std::optional<APInt> iterations = loop.getStaticTripCount();
  if (iterations && iterations->uge(fewestIterations) && isStraight(loop, mostOps))
    std::ignore = loopUnrollByFactor(loop, factor);
}

struct GpuMapLoopsPass : impl::GpuMapLoopsBase<GpuMapLoopsPass> {
  void runOnOperation() override {
    func::FuncOp kernel = getOperation();
    if (!gpuApiOf(kernel) || !kernel.isPublic() || kernel.isExternal() ||
        kernel->hasAttr(kWorkgroupsAttr))
      return markAllAnalysesPreserved();
    if (!kernel.getBody().hasOneBlock()) {
      kernel.emitError("a GPU kernel cannot have branches; use scf, or run it on the CPU");
      return signalPassFailure();
    }

    // Threads cannot each have temporaries of their own.
    SmallVector<scf::ParallelOp> loops;
    if (collectOps(kernel, llvm::IsaPred<memref::AllocOp>).empty())
      loops = findSharedLoops(kernel);
    bool isShared = !loops.empty();
    if (!isShared)
      runOnOneThread(kernel.front());
    kernel->setAttr(kWorkgroupsAttr, Builder(kernel).getI64IntegerAttr(mapLoops(loops)));

    IRRewriter rewriter(kernel);
    WalkResult walk = kernel.walk([&](scf::ParallelOp inner) -> WalkResult {
      if (failed(scf::parallelForToNestedFors(rewriter, inner)))
        return inner.emitError("a GPU kernel cannot use scf.reduce; use linalg.reduce");
      return WalkResult::advance();
    });
    if (walk.wasInterrupted())
      return signalPassFailure();
    for (Operation *loop : collectOps(kernel, llvm::IsaPred<scf::ForOp>))
      unrollIfLong(cast<scf::ForOp>(loop));
    RewritePatternSet patterns(&getContext());
    affine::AffineApplyOp::getCanonicalizationPatterns(patterns, &getContext());
    cleanUp(kernel, std::move(patterns));
    if (isShared && reuseLoads(kernel))
      cleanUp(kernel);
  }
};

} // namespace
} // namespace passlens::codegen
