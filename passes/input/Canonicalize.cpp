#include "passes/input/Decompose.h"
#include "passes/input/Passes.h"
#include "passes/util/Rewriting.h"

#include "mlir/Dialect/Tensor/IR/Tensor.h"
#include "mlir/Dialect/Utils/StructuredOpsUtils.h"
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

/// Upstream's patterns may give such a slice the wrong shape, so the two below go first.
bool mayBeMisread(RankedTensorType slice, RankedTensorType base) {
  return slice.getRank() != base.getRank() &&
         (!slice.hasStaticShape() || llvm::is_contained(slice.getShape(), 1));
}

LogicalResult extractAtFullRank(tensor::ExtractSliceOp op, PatternRewriter &rewriter) {
  if (!mayBeMisread(op.getType(), op.getSourceType()))
    return failure();
  auto [type, groups] = util::fullRank(op.getType(), op.getStaticSizes());
  Value whole = tensor::ExtractSliceOp::create(rewriter, op.getLoc(), type, op.getSource(),
                                               op.getMixedOffsets(), op.getMixedSizes(),
                                               op.getMixedStrides());
  rewriter.replaceOpWithNewOp<tensor::CollapseShapeOp>(op, op.getType(), whole, groups);
  return success();
}

LogicalResult insertAtFullRank(tensor::InsertSliceOp op, PatternRewriter &rewriter) {
  if (!mayBeMisread(op.getSourceType(), op.getDestType()))
    return failure();
  Value whole = util::restoreUnitDims(rewriter, op.getLoc(), op.getSource(), op.getStaticSizes());
  rewriter.modifyOpInPlace(op, [&] { op.getSourceMutable().assign(whole); });
  return success();
}

/// An elementwise op on unranked tensors has the rank of any operand that only forgot its own.
struct RecoverRank : OpTraitRewritePattern<OpTrait::Elementwise> {
  using OpTraitRewritePattern::OpTraitRewritePattern;

  LogicalResult matchAndRewrite(Operation *op, PatternRewriter &rewriter) const override {
    RankedTensorType known;
    for (Value operand : op->getOperands())
      if (auto cast = operand.getDefiningOp<tensor::CastOp>();
          cast && !cast.getType().hasRank() && !known)
        known = dyn_cast<RankedTensorType>(cast.getSource().getType());
    if (!known || !OpTrait::hasElementwiseMappableTraits(op) || choosesWholeTensors(op))
      return failure();
    auto ranked = [&](Type type) -> Type { return known.clone(getElementTypeOrSelf(type)); };
    SmallVector<Value> operands(op->getOperands());
    for (Value &operand : operands)
      if (isa<TensorType>(operand.getType()))
        operand = castTo(rewriter, ranked(operand.getType()), operand);
    Operation *copy =
        clone(rewriter, op, llvm::map_to_vector(op->getResultTypes(), ranked), operands);
    SmallVector<Value> results;
    for (auto [type, result] : llvm::zip_equal(op->getResultTypes(), copy->getResults()))
      results.push_back(castTo(rewriter, type, result));
    rewriter.replaceOp(op, results);
    return success();
  }
};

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
    all.add(extractAtFullRank, /*benefit=*/10).add(insertAtFullRank, /*benefit=*/10);
    all.add<RecoverRank>(context);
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
