#include "passes/input/Passes.h"
#include "passes/util/Rewriting.h"

#include "mlir/Transforms/GreedyPatternRewriteDriver.h"

using namespace mlir;

namespace passlens::input {

#define GEN_PASS_DEF_CANONICALIZE
#include "passes/input/Passes.h.inc"

namespace {

bool isUnsound(const Pattern &pattern) {
  StringRef name = pattern.getDebugName();
  return name.ends_with("ForOpTensorCastFolder") || name.ends_with("LoadOfToBuffer");
}

struct CanonicalizePass : impl::CanonicalizeBase<CanonicalizePass> {
  LogicalResult initialize(MLIRContext *context) override {
    RewritePatternSet all(context);
    for (Dialect *dialect : context->getLoadedDialects())
      dialect->getCanonicalizationPatterns(all);
    for (RegisteredOperationName op : context->getRegisteredOperations())
      op.getCanonicalizationPatterns(all, context);
    llvm::erase_if(all.getNativePatterns(), [](const std::unique_ptr<RewritePattern> &pattern) {
      return isUnsound(*pattern);
    });
    patterns = FrozenRewritePatternSet(std::move(all));
    return success();
  }

  void runOnOperation() override {
    util::AttributeCarrier carrier;
    GreedyRewriteConfig config;
    config.setListener(&carrier).setUseTopDownTraversal().setRegionSimplificationLevel(
        GreedySimplifyRegionLevel::Normal);
    // Stopping short of a fixed point leaves correct IR.
    std::ignore = applyPatternsGreedily(getOperation(), patterns, config);
  }

  FrozenRewritePatternSet patterns;
};

} // namespace
} // namespace passlens::input
