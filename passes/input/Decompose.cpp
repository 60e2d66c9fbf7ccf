#include "passes/input/Decompose.h"
#include "passes/input/Passes.h"
#include "passes/util/Rewriting.h"

#include "mlir/Dialect/Linalg/Transforms/Transforms.h"
#include "mlir/Dialect/UB/IR/UBOps.h"
#include "mlir/Dialect/Vector/Transforms/LoweringPatterns.h"

using namespace mlir;

namespace passlens::input {

#define GEN_PASS_DEF_DECOMPOSE
#include "passes/input/Passes.h.inc"

Value castTo(OpBuilder &builder, Type type, Value tensor) {
  return builder.createOrFold<tensor::CastOp>(tensor.getLoc(), type, tensor);
}

namespace {

LogicalResult decomposeSoftmax(linalg::SoftmaxOp op, PatternRewriter &rewriter) {
  if (!op.hasPureTensorSemantics())
    return failure();
  FailureOr<SmallVector<Value>> results = op.decomposeOperation(rewriter);
  if (failed(results))
    return failure();
  rewriter.replaceOp(op, castTo(rewriter, op->getResult(0).getType(), results->front()));
  return success();
}

/// Upstream decomposes softmax only on tensors.
LogicalResult softmaxOnTensors(linalg::SoftmaxOp op, PatternRewriter &rewriter) {
  if (!op.hasPureBufferSemantics())
    return failure();
  Location loc = op.getLoc();
  Type type = memref::getTensorTypeFromMemRefType(op.getInput().getType());
  Value input = bufferization::ToTensorOp::create(rewriter, loc, type, op.getInput());
  auto softmax = linalg::SoftmaxOp::create(rewriter, loc, type, input, input, op.getDimension());
  rewriter.replaceOpWithNewOp<bufferization::MaterializeInDestinationOp>(
      op, Type(), softmax->getResult(0), op.getOutput(), /*restrict=*/false, /*writable=*/true);
  return success();
}

/// Along dimension 0 the parts are contiguous, and convert-tensor-to-flow copies them.
LogicalResult decomposeConcat(tensor::ConcatOp op, PatternRewriter &rewriter) {
  if (op.getDim() == 0)
    return failure();
  FailureOr<SmallVector<Value>> results = op.decomposeOperation(rewriter);
  if (failed(results))
    return failure();
  rewriter.replaceOp(op, *results);
  return success();
}

LogicalResult decomposeSplat(tensor::SplatOp op, PatternRewriter &rewriter) {
  Value empty = tensor::EmptyOp::create(rewriter, op.getLoc(), op.getType(), op.getDynamicSizes());
  rewriter.replaceOpWithNewOp<linalg::FillOp>(op, op.getInput(), empty);
  return success();
}

LogicalResult decomposeDim(tensor::DimOp op, PatternRewriter &rewriter) {
  auto type = dyn_cast<RankedTensorType>(op.getSource().getType());
  if (!type || type.getRank() == 0 || op.getConstantIndex())
    return failure();
  Location loc = op.getLoc();
  Value extent = tensor::DimOp::create(rewriter, loc, op.getSource(), 0);
  for (int64_t dim : llvm::seq<int64_t>(1, type.getRank())) {
    Value position = arith::ConstantIndexOp::create(rewriter, loc, dim);
    Value asked =
        arith::CmpIOp::create(rewriter, loc, arith::CmpIPredicate::eq, op.getIndex(), position);
    Value own = tensor::DimOp::create(rewriter, loc, op.getSource(), position);
    extent = arith::SelectOp::create(rewriter, loc, asked, own, extent);
  }
  rewriter.replaceOp(op, extent);
  return success();
}

/// TOSA's lowerings leave these between tensors of signless and of unsigned integers.
LogicalResult decomposeSignCast(UnrealizedConversionCastOp op, PatternRewriter &rewriter) {
  if (op->getNumOperands() != 1 || op->getNumResults() != 1 ||
      !tensor::BitcastOp::areCastCompatible(op.getOperandTypes(), op.getResultTypes()))
    return failure();
  rewriter.replaceOpWithNewOp<tensor::BitcastOp>(op, op.getType(0), op.getOperand(0));
  return success();
}

LogicalResult decomposePoison(ub::PoisonOp op, PatternRewriter &rewriter) {
  auto type = dyn_cast<RankedTensorType>(op.getType());
  if (!type)
    return failure();
  Value zero = arith::ConstantIndexOp::create(rewriter, op.getLoc(), 0);
  rewriter.replaceOpWithNewOp<tensor::EmptyOp>(op, type,
                                               SmallVector<Value>(type.getNumDynamicDims(), zero));
  return success();
}

LogicalResult dropAllocationHint(bufferization::AllocTensorOp op, PatternRewriter &rewriter) {
  if (op.getCopy())
    rewriter.replaceOp(op, op.getCopy());
  else
    rewriter.replaceOpWithNewOp<tensor::EmptyOp>(op, op.getType(), op.getDynamicSizes());
  return success();
}

LogicalResult dropDeallocationHint(bufferization::DeallocTensorOp op, PatternRewriter &rewriter) {
  rewriter.eraseOp(op);
  return success();
}

LogicalResult decomposeMaterialize(bufferization::MaterializeInDestinationOp op,
                                   PatternRewriter &rewriter) {
  if (isa<TensorType>(op.getDest().getType())) {
    rewriter.replaceOp(op, castTo(rewriter, op.getDest().getType(), op.getSource()));
    return success();
  }
  Value buffer = util::toBuffer(rewriter, op.getLoc(), op.getSource(), /*readOnly=*/true);
  rewriter.replaceOpWithNewOp<memref::CopyOp>(op, buffer, op.getDest());
  return success();
}

struct DecomposePass : impl::DecomposeBase<DecomposePass> {
  void runOnOperation() override {
    RewritePatternSet patterns(&getContext());
    patterns.add(decomposeSoftmax).add(decomposeConcat).add(decomposeSplat).add(decomposeDim);
    patterns.add(softmaxOnTensors).add(decomposeSignCast).add(decomposePoison);
    patterns.add(dropAllocationHint).add(dropDeallocationHint).add(decomposeMaterialize);
    populateIndexingDecompositions(patterns);
    populateLoopDecompositions(patterns);
    vector::populateVectorMaskLoweringPatternsForSideEffectingOps(patterns);
    populateRoundingDecompositions(patterns);
    populateRelayoutDecompositions(patterns);
    linalg::populateDecomposeWinogradOpsPatterns(patterns);
    if (failed(util::rewriteGreedily(getOperation(), std::move(patterns))))
      signalPassFailure();
  }
};

} // namespace
} // namespace passlens::input
