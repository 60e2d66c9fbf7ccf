#include "passes/flow/transforms/HostPatterns.h"

#include "passes/flow/transforms/Contiguity.h"
#include "passes/flow/transforms/Kernels.h"
#include "passes/util/Extents.h"

#include "mlir/Dialect/Affine/IR/AffineOps.h"
#include "mlir/Dialect/Arith/Utils/Utils.h"
#include "mlir/Dialect/Linalg/IR/Linalg.h"
#include "mlir/Dialect/MemRef/Transforms/Transforms.h"
#include "mlir/Dialect/Tensor/Utils/Utils.h"
#include "mlir/Dialect/Utils/IndexingUtils.h"

using namespace mlir;

namespace passlens::flow {
namespace {

SmallVector<Value> dimsOf(OpBuilder &builder, Operation *op, Value tensor) {
  return tensor::createDynamicDimValues(builder, op->getLoc(), tensor);
}

SmallVector<Value> asValues(OpBuilder &builder, Operation *op, ArrayRef<OpFoldResult> indices) {
  return getValueOrCreateConstantIndexOp(builder, op->getLoc(), indices);
}

/// The entries of `shape` that `type` leaves dynamic.
SmallVector<Value> dimsFor(OpBuilder &builder, Operation *op, RankedTensorType type,
                           ArrayRef<OpFoldResult> shape) {
  SmallVector<Value> dims;
  for (auto [extent, value] : llvm::zip_equal(type.getShape(), shape))
    if (ShapedType::isDynamic(extent))
      dims.push_back(getValueOrCreateConstantIndexOp(builder, op->getLoc(), value));
  return dims;
}

LogicalResult convert(PatternRewriter &rewriter, linalg::FillOp op) {
  if (!isSplatFill(op))
    return failure();
  rewriter.replaceOpWithNewOp<TensorSplatOp>(op, op.getType(0), op.value(),
                                             dimsOf(rewriter, op, op.output()));
  return success();
}

LogicalResult convert(PatternRewriter &rewriter, tensor::ExtractOp op) {
  rewriter.replaceOpWithNewOp<TensorLoadOp>(op, op.getType(), op.getTensor(),
                                            dimsOf(rewriter, op, op.getTensor()), op.getIndices());
  return success();
}

LogicalResult convert(PatternRewriter &rewriter, tensor::InsertOp op) {
  rewriter.replaceOpWithNewOp<TensorStoreOp>(op, op.getType(), op.getScalar(), op.getDest(),
                                             dimsOf(rewriter, op, op.getDest()), op.getIndices());
  return success();
}

template <typename Op>
  requires llvm::is_one_of<Op, tensor::ExtractSliceOp, tensor::InsertSliceOp>::value
LogicalResult convert(PatternRewriter &rewriter, Op op) {
  if (!Contiguity().isContiguous(op))
    return failure();
  convertContiguous(rewriter, op);
  return success();
}

/// The shape of the source of a cast or bitcast, with the extents that either side knows.
SmallVector<OpFoldResult> sharedShape(OpBuilder &builder, Operation *op) {
  auto result = cast<RankedTensorType>(op->getResult(0).getType());
  SmallVector<OpFoldResult> shape;
  for (auto [dim, extent] : llvm::enumerate(result.getShape()))
    shape.push_back(ShapedType::isDynamic(extent)
                        ? tensor::getMixedSize(builder, op->getLoc(), op->getOperand(0), dim)
                        : builder.getIndexAttr(extent));
  return shape;
}

template <typename Op>
  requires llvm::is_one_of<Op, tensor::CastOp, tensor::BitcastOp>::value
LogicalResult convert(PatternRewriter &rewriter, Op op) {
  using View =
      std::conditional_t<std::is_same_v<Op, tensor::CastOp>, TensorReshapeOp, TensorBitcastOp>;
  auto from = cast<RankedTensorType>(op.getSource().getType());
  auto to = cast<RankedTensorType>(op.getType());
  SmallVector<OpFoldResult> shape = sharedShape(rewriter, op);
  SmallVector<Value> sourceDims = dimsFor(rewriter, op, from, shape);
  rewriter.replaceOpWithNewOp<View>(op, to, op.getSource(), sourceDims,
                                    dimsFor(rewriter, op, to, shape));
  return success();
}

template <typename Op>
  requires llvm::is_one_of<Op, tensor::CollapseShapeOp, tensor::ExpandShapeOp>::value
LogicalResult convert(PatternRewriter &rewriter, Op op) {
  SmallVector<Value> resultDims = util::dynamicExtents(rewriter, op.getLoc(), op.getResult());
  rewriter.replaceOpWithNewOp<TensorReshapeOp>(op, op.getType(), op.getSrc(),
                                               dimsOf(rewriter, op, op.getSrc()), resultDims);
  return success();
}

LogicalResult convert(PatternRewriter &rewriter, tensor::ReshapeOp op) {
  Location loc = op.getLoc();
  auto type = cast<RankedTensorType>(op.getType());
  SmallVector<Value> sourceDims = dimsOf(rewriter, op, op.getSource()), resultDims;
  for (int64_t dim : llvm::seq(type.getRank())) {
    if (!type.isDynamicDim(dim))
      continue;
    Value position = arith::ConstantIndexOp::create(rewriter, loc, dim);
    Value extent = rewriter.createOrFold<tensor::ExtractOp>(loc, op.getShape(), position);
    resultDims.push_back(
        getValueOrCreateCastToIndexLike(rewriter, loc, rewriter.getIndexType(), extent));
  }
  rewriter.replaceOpWithNewOp<TensorReshapeOp>(op, type, op.getSource(), sourceDims, resultDims);
  return success();
}

LogicalResult convert(PatternRewriter &rewriter, tensor::FromElementsOp op) {
  RankedTensorType type = op.getType();
  if (op.getElements().size() == 1) {
    rewriter.replaceOpWithNewOp<TensorSplatOp>(op, type, op.getElements()[0], ValueRange());
    return success();
  }
  Value tensor = tensor::EmptyOp::create(rewriter, op.getLoc(), type, ValueRange());
  SmallVector<int64_t> strides = computeStrides(type.getShape());
  for (auto [position, element] : llvm::enumerate(op.getElements())) {
    SmallVector<Value> indices = asValues(
        rewriter, op, getAsIndexOpFoldResult(op.getContext(), delinearize(position, strides)));
    tensor =
        TensorStoreOp::create(rewriter, op.getLoc(), type, element, tensor, ValueRange(), indices);
  }
  rewriter.replaceOp(op, tensor);
  return success();
}

LogicalResult convert(PatternRewriter &rewriter, tensor::ConcatOp op) {
  if (op.getDim() != 0)
    return failure();
  Location loc = op.getLoc();
  AffineExpr sum = rewriter.getAffineSymbolExpr(0) + rewriter.getAffineSymbolExpr(1);
  SmallVector<SmallVector<OpFoldResult>> shapes;
  SmallVector<OpFoldResult> offsets = {rewriter.getIndexAttr(0)};
  for (Value input : op.getInputs()) {
    shapes.push_back(tensor::getMixedSizes(rewriter, loc, input));
    offsets.push_back(affine::makeComposedFoldedAffineApply(rewriter, loc, sum,
                                                            {offsets.back(), shapes.back()[0]}));
  }
  SmallVector<OpFoldResult> shape = shapes.front();
  shape[0] = offsets.back();

  auto empty = tensor::EmptyOp::create(rewriter, loc, shape, op.getType().getElementType());
  Value result = empty;
  SmallVector<OpFoldResult> start(shape.size(), offsets.front());
  for (auto [input, own, offset] : llvm::zip(op.getInputs(), shapes, offsets)) {
    start[0] = offset;
    SmallVector<Value> indices = asValues(rewriter, op, start);
    result = TensorUpdateOp::create(
        rewriter, loc, empty.getType(), result, empty.getDynamicSizes(), indices, input,
        dimsFor(rewriter, op, cast<RankedTensorType>(input.getType()), own));
  }
  if (empty.getType() != op.getType())
    result = TensorReshapeOp::create(rewriter, loc, op.getType(), result, empty.getDynamicSizes(),
                                     dimsFor(rewriter, op, op.getType(), shape));
  rewriter.replaceOp(op, result);
  return success();
}

template <typename Op>
LogicalResult convertOnHost(Op op, PatternRewriter &rewriter) {
  if (!isHostCode(op) || llvm::any_of(op->getOperandTypes(), llvm::IsaPred<UnrankedTensorType>) ||
      llvm::any_of(op->getResultTypes(), llvm::IsaPred<UnrankedTensorType>))
    return failure();
  return convert(rewriter, op);
}

template <typename... Ops>
struct OpList {
  static bool contains(Operation *op) { return isa<Ops...>(op); }
  static void populate(RewritePatternSet &patterns) { (patterns.add(convertOnHost<Ops>), ...); }
};

using HostOps =
    OpList<linalg::FillOp, tensor::BitcastOp, tensor::CastOp, tensor::CollapseShapeOp,
           tensor::ConcatOp, tensor::ExpandShapeOp, tensor::ExtractOp, tensor::ExtractSliceOp,
           tensor::FromElementsOp, tensor::InsertOp, tensor::InsertSliceOp, tensor::ReshapeOp>;

} // namespace

void convertContiguous(RewriterBase &rewriter, tensor::ExtractSliceOp op) {
  SmallVector<Value> offsets = asValues(rewriter, op, op.getMixedOffsets());
  SmallVector<Value> lengths = asValues(rewriter, op, op.getMixedSizes());
  RankedTensorType fullRank = op.getType().clone(op.getStaticSizes());
  Value result =
      TensorSliceOp::create(rewriter, op.getLoc(), fullRank, op.getSource(),
                            dimsOf(rewriter, op, op.getSource()), offsets, lengths, op.getSizes());
  if (fullRank != op.getType())
    result = TensorReshapeOp::create(rewriter, op.getLoc(), op.getType(), result, op.getSizes(),
                                     op.getSizes());
  rewriter.replaceOp(op, result);
}

void convertContiguous(RewriterBase &rewriter, tensor::InsertSliceOp op) {
  SmallVector<Value> offsets = asValues(rewriter, op, op.getMixedOffsets());
  RankedTensorType fullRank = op.getSourceType().clone(op.getStaticSizes());
  Value update = op.getSource();
  if (fullRank != update.getType())
    update = TensorReshapeOp::create(rewriter, op.getLoc(), fullRank, update, op.getSizes(),
                                     op.getSizes());
  rewriter.replaceOpWithNewOp<TensorUpdateOp>(op, op.getType(), op.getDest(),
                                              dimsOf(rewriter, op, op.getDest()), offsets, update,
                                              op.getSizes());
}

bool isSplatFill(Operation *op) {
  auto fill = dyn_cast<linalg::FillOp>(op);
  return fill && fill.hasPureTensorSemantics() &&
         fill.value().getType() == getElementTypeOrSelf(fill.output());
}

bool hasHostPattern(Operation *op) { return HostOps::contains(op); }

void populateHostPatterns(RewritePatternSet &patterns) {
  HostOps::populate(patterns);
  memref::populateResolveRankedShapedTypeResultDimsPatterns(patterns);
}

} // namespace passlens::flow
