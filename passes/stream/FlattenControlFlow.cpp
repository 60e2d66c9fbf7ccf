#include "passes/stream/Passes.h"

#include "mlir/Conversion/SCFToControlFlow/SCFToControlFlow.h"
#include "mlir/Transforms/DialectConversion.h"

using namespace mlir;

namespace passlens::stream {

#define GEN_PASS_DEF_FLATTENCONTROLFLOWPASS
#include "passes/stream/Passes.h.inc"

namespace {

bool isStructured(Operation *op) {
  return isa<scf::ForOp, scf::WhileOp, scf::IfOp, scf::IndexSwitchOp, scf::ExecuteRegionOp,
             scf::ParallelOp>(op) ||
         (isa<scf::ForallOp>(op) && op->getNumResults() == 0);
}

/// True also for the ops around one that carries a tensor, whose regions take one block only.
bool carriesTensors(Operation *root) {
  auto hasTensor = [](TypeRange types) { return llvm::any_of(types, llvm::IsaPred<TensorType>); };
  return root
      ->walk([&](Operation *op) {
        bool carries = (isStructured(op) || op->getNumSuccessors() != 0) &&
                       (hasTensor(op->getResultTypes()) || hasTensor(op->getOperandTypes()));
        return carries ? WalkResult::interrupt() : WalkResult::advance();
      })
      .wasInterrupted();
}

struct FlattenControlFlowPass : impl::FlattenControlFlowPassBase<FlattenControlFlowPass> {
  void runOnOperation() override {
    SmallVector<Operation *> roots;
    for (auto function : getOperation().getOps<FunctionOpInterface>())
      for (Operation &op : function.getFunctionBody().getOps())
        if (op.getNumRegions() != 0 && carriesTensors(&op))
          roots.push_back(&op);
    // Going backwards, each split of a block moves only the ops up to the next root.
    std::ranges::reverse(roots);

    ConversionTarget target(getContext());
    target.markUnknownOpDynamicallyLegal(
        [](Operation *op) { return !isStructured(op) || !carriesTensors(op); });
    RewritePatternSet patterns(&getContext());
    populateSCFToControlFlowConversionPatterns(patterns);
    // Without rollback each change is made at once, so the target sees the IR as it now is.
    ConversionConfig config;
    config.allowPatternRollback = false;
    if (failed(applyPartialConversion(roots, target, std::move(patterns), config)))
      signalPassFailure();
  }
};

} // namespace
} // namespace passlens::stream
