#include "passes/codegen/Cleanup.h"
#include "passes/codegen/Dependence.h"
#include "passes/codegen/IndexMath.h"
#include "passes/codegen/Kernels.h"
#include "passes/codegen/LoopKinds.h"
#include "passes/codegen/Passes.h"

using namespace mlir;

namespace passlens::codegen {

#define GEN_PASS_DEF_CPUDISTRIBUTELOOPS
#include "passes/codegen/Passes.h.inc"

namespace {

/// Below this many ops, about 5 microseconds, handing work to a thread costs more than it saves.
constexpr double kOpsPerGroup = 16384;
constexpr int64_t kMaxGroups = 1024;

int64_t countUsefulGroups(scf::ParallelOp loop) {
  double tasks = estimateRuns(loop.getBody()->getTerminator(), loop->getParentOp());
  if (!llvm::all_of(loop.getUpperBound(), [](Value end) { return getConstantIntValue(end); }))
    return kMaxGroups;
  double ops = 0;
  loop.getBody()->walk([&](Operation *op) { ops += tasks * estimateRuns(op, loop); });
  return std::max<int64_t>(1, int64_t(std::min({ops / kOpsPerGroup, tasks, double(kMaxGroups)})));
}

/// A group runs a contiguous range of the iterations in row-major order. It walks them row by row,
/// so that the innermost loop needs no division.
void distribute(scf::ParallelOp loop, Value group, Value groupCount) {
  IRRewriter rewriter(loop);
  Location loc = loop.getLoc();
  IndexMath math(rewriter, loc);
  auto enterLoop = [&](OpFoldResult first, OpFoldResult end) {
    SmallVector<Value> bounds = math.values({first, end, math.constant(1)});
    auto inner = scf::ForOp::create(rewriter, loc, bounds[0], bounds[1], bounds[2]);
    rewriter.setInsertionPoint(inner.getBody()->getTerminator());
    return inner.getInductionVar();
  };

  SmallVector<OpFoldResult> extents = getAsOpFoldResult(loop.getUpperBound());
  OpFoldResult total = math.product(extents);
  OpFoldResult first = math.div(math.mul(total, group), groupCount);
  OpFoldResult end = math.div(math.mul(total, math.add(group, math.constant(1))), groupCount);

  SmallVector<OpFoldResult> indices;
  // An empty row leaves nothing to do, but must not be divided by.
  OpFoldResult rowLength = math.max(extents.pop_back_val(), math.constant(1));
  if (!extents.empty()) {
    OpFoldResult firstRow = math.div(first, rowLength);
    Value row = enterLoop(firstRow, math.ceilDiv(end, rowLength));
    indices = math.delinearize(row, extents);
    OpFoldResult rowStart = math.mul(row, rowLength);
    first = math.max(math.sub(first, rowStart), math.constant(0));
    end = math.min(math.sub(end, rowStart), rowLength);
  }
  SmallVector<Value> ivs = math.values(indices);
  ivs.push_back(enterLoop(first, end));

  rewriter.eraseOp(loop.getBody()->getTerminator());
  rewriter.inlineBlockBefore(loop.getBody(), &*rewriter.getInsertionPoint(), ivs);
  rewriter.eraseOp(loop);
}

struct CpuDistributeLoopsPass : impl::CpuDistributeLoopsBase<CpuDistributeLoopsPass> {
  void runOnOperation() override {
    func::FuncOp kernel = getOperation();
    if (!kernel.isPublic() || kernel.isExternal() || kernel->hasAttr(kWorkgroupsAttr))
      return;
    Builder builder(&getContext());
    unsigned position = kernel.getNumArguments();
    Type index = builder.getIndexType();
    if (failed(kernel.insertArguments({position, position}, {index, index}, {},
                                      {kernel.getLoc(), kernel.getLoc()})))
      return signalPassFailure();

    SmallVector<scf::ParallelOp> loops = findSharedLoops(kernel);
    int64_t groups = 1;
    for (scf::ParallelOp loop : loops)
      groups = std::max(groups, countUsefulGroups(loop));
    kernel->setAttr(kWorkgroupsAttr, builder.getI64IntegerAttr(groups));
    if (groups == 1)
      return;
    for (scf::ParallelOp loop : loops)
      distribute(loop, kernel.getArgument(position), kernel.getArgument(position + 1));
    cleanUp(kernel);
  }
};

} // namespace
} // namespace passlens::codegen
