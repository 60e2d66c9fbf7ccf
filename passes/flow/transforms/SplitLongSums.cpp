#include "passes/flow/transforms/ConvertElements.h"
#include "passes/flow/transforms/Kernels.h"
#include "passes/flow/transforms/Passes.h"
#include "passes/util/Rewriting.h"

#include "mlir/Dialect/Linalg/Transforms/Transforms.h"

using namespace mlir;

namespace passlens::flow {

#define GEN_PASS_DEF_SPLITLONGSUMS
#include "passes/flow/transforms/Passes.h.inc"

namespace {

/// An f16 sum of this many like terms is off by several percent.
constexpr int64_t kFewestWidenedTerms = 1024;
constexpr int64_t kFewestSplitTerms = 16384;
/// More sums than this keep the threads busy as they are.
constexpr int64_t kMostSplitSums = 64;
constexpr int64_t kSmallestBlock = 128, kLargestBlock = 1024;

/// The addition of a reduction that does nothing else with its one accumulator, or null.
arith::AddFOp accumulation(linalg::LinalgOp op) {
  if (op.getNumDpsInits() != 1)
    return nullptr;
  Value sum = op.getRegionOutputArgs().front();
  auto add = op.getBlock()->getTerminator()->getOperand(0).getDefiningOp<arith::AddFOp>();
  return add && add->hasOneUse() && sum.hasOneUse() && *sum.user_begin() == add ? add : nullptr;
}

/// The number of terms in each sum, or 0 if `op` is not a plain sum of a known length. Contractions
/// are not, since their kernels are tuned as they are.
int64_t countTerms(linalg::LinalgOp op) {
  if (!isa<linalg::GenericOp, linalg::ReduceOp, linalg::DotOp>(op) || !accumulation(op) ||
      !op.hasPureTensorSemantics() || op.hasIndexSemantics() ||
      !op.hasOnlyProjectedPermutations() || !isHostCode(op) ||
      llvm::none_of(op.getIndexingMapsArray(), [](AffineMap map) { return map.isPermutation(); }))
    return 0;
  int64_t terms = 1;
  for (auto [extent, kind] : llvm::zip(op.getStaticLoopRanges(), op.getIteratorTypesArray()))
    if (kind == utils::IteratorType::reduction)
      terms = ShapedType::isDynamic(extent) ? 0 : terms * extent;
  return terms;
}

/// Returns the op that now accumulates in f32.
linalg::LinalgOp widen(IRRewriter &rewriter, linalg::LinalgOp op) {
  Location loc = op.getLoc();
  Type narrow = getElementTypeOrSelf(op->getResult(0)), wide = rewriter.getF32Type();
  Value init = convertElements<arith::ExtFOp>(rewriter, loc, op.getDpsInits()[0], wide);
  auto widened = linalg::GenericOp::create(rewriter, loc, init.getType(), op.getDpsInputs(), init,
                                           op.getIndexingMapsArray(), op.getIteratorTypesArray());
  widened.getRegion().takeBody(op->getRegion(0));
  rewriter.replaceOp(op,
                     convertElements<arith::TruncFOp>(rewriter, loc, widened.getResult(0), narrow));

  arith::AddFOp add = accumulation(widened);
  widened.getRegionOutputArgs().front().setType(wide);
  add.getResult().setType(wide);
  OpBuilder inner(add);
  for (OpOperand &term : add->getOpOperands())
    if (term.get().getType() != wide)
      term.set(arith::ExtFOp::create(inner, loc, wide, term.get()));
  return widened;
}

void split(IRRewriter &rewriter, linalg::LinalgOp op, int64_t terms) {
  auto sums = cast<RankedTensorType>(op->getResult(0).getType());
  if (op.hasDynamicShape() || op.getNumReductionLoops() != 1 ||
      sums.getNumElements() > kMostSplitSums)
    return;
  int64_t block = kLargestBlock;
  while (block >= kSmallestBlock && terms % block != 0)
    --block;
  if (block < kSmallestBlock)
    return;
  // Upstream leaves an op that it cannot split as it is.
  std::ignore = linalg::splitReduction(rewriter, op, [&](linalg::LinalgOp) {
    return linalg::SplitReductionOptions{terms / block, static_cast<unsigned>(sums.getRank())};
  });
}

struct SplitLongSumsPass : impl::SplitLongSumsBase<SplitLongSumsPass> {
  void runOnOperation() override {
    util::AttributeCarrier carrier;
    IRRewriter rewriter(&getContext(), &carrier);
    getOperation()->walk([&](linalg::LinalgOp op) {
      int64_t terms = countTerms(op);
      if (terms < kFewestWidenedTerms)
        return;
      rewriter.setInsertionPoint(op);
      if (accumulation(op).getType().getIntOrFloatBitWidth() < 32)
        op = widen(rewriter, op);
      if (terms >= kFewestSplitTerms)
        split(rewriter, op, terms);
    });
  }
};

} // namespace
} // namespace passlens::flow
