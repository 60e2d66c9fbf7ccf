#include "passes/codegen/Cleanup.h"

#include "mlir/Dialect/Bufferization/IR/Bufferization.h"
#include "mlir/Dialect/MemRef/Transforms/Transforms.h"
#include "mlir/Dialect/Tensor/IR/Tensor.h"
#include "mlir/IR/Dominance.h"
#include "mlir/Transforms/CSE.h"
#include "mlir/Transforms/GreedyPatternRewriteDriver.h"

using namespace mlir;

namespace passlens::codegen {

void cleanUp(Operation *root, RewritePatternSet patterns) {
  FrozenRewritePatternSet frozen(std::move(patterns));
  IRRewriter rewriter(root->getContext());
  // Merging two ops can let their users fold, as in a comparison of two equal extents.
  for (bool merged = true; merged;) {
    // The IR is valid whether or not the rewrites converge.
    (void)applyPatternsGreedily(
        root, frozen,
        GreedyRewriteConfig().setRegionSimplificationLevel(GreedySimplifyRegionLevel::Disabled));
    DominanceInfo dominance;
    eliminateCommonSubExpressions(rewriter, dominance, root, &merged);
  }
}

void cleanUp(Operation *root) { cleanUp(root, RewritePatternSet(root->getContext())); }

RewritePatternSet extentPatterns(MLIRContext *context) {
  RewritePatternSet patterns(context);
  memref::populateResolveRankedShapedTypeResultDimsPatterns(patterns);
  tensor::DimOp::getCanonicalizationPatterns(patterns, context);
  bufferization::ToTensorOp::getCanonicalizationPatterns(patterns, context);
  return patterns;
}

SmallVector<Operation *> collectOps(Operation *root, OpFilter wanted) {
  SmallVector<Operation *> ops;
  root->walk([&](Operation *op) {
    if (wanted(op))
      ops.push_back(op);
  });
  return ops;
}

void rewriteOps(Operation *root, OpFilter wanted,
                function_ref<void(RewritePatternSet &)> populate) {
  SmallVector<Operation *> ops = collectOps(root, wanted);
  if (ops.empty())
    return;
  RewritePatternSet patterns(root->getContext());
  populate(patterns);
  (void)applyOpPatternsGreedily(
      ops, std::move(patterns),
      GreedyRewriteConfig().setStrictness(GreedyRewriteStrictness::ExistingAndNewOps));
}

} // namespace passlens::codegen
