// Upstream's lowerPack and lowerUnPack take only static tiles, which is why these are our own.
#include "passes/input/Decompose.h"

#include "mlir/Dialect/Affine/IR/AffineOps.h"
#include "mlir/Dialect/Linalg/IR/Linalg.h"
#include "mlir/Dialect/Tensor/IR/Tensor.h"
#include "mlir/Dialect/Utils/IndexingUtils.h"

using namespace mlir;

namespace passlens::input {
namespace {

/// The plain tensor with each tiled dimension split in two, which is a transpose of the packed one.
struct SplitLayout {
  /// The split dimensions that make up each plain one.
  SmallVector<ReassociationIndices> groups;
  /// The packed dimension that each split one is.
  SmallVector<int64_t> packedDims;
  SmallVector<OpFoldResult> shape;
  RankedTensorType type;
};

template <typename Op>
SplitLayout splitLayout(OpBuilder &builder, Op op, Value packed) {
  auto packedType = cast<RankedTensorType>(packed.getType());
  ArrayRef<int64_t> tiled = op.getInnerDimsPos(), outer = op.getOuterDimsPerm();
  int64_t rank = packedType.getRank() - tiled.size();
  SplitLayout split;
  for (int64_t dim : llvm::seq(rank)) {
    ReassociationIndices &group = split.groups.emplace_back();
    auto add = [&](int64_t packedDim) {
      group.push_back(split.packedDims.size());
      split.packedDims.push_back(packedDim);
    };
    add(outer.empty() ? dim : llvm::find(outer, dim) - outer.begin());
    if (const int64_t *tile = llvm::find(tiled, dim); tile != tiled.end())
      add(rank + (tile - tiled.begin()));
  }
  split.shape =
      applyPermutation(tensor::getMixedSizes(builder, op.getLoc(), packed), split.packedDims);
  split.type = packedType.clone(applyPermutation(packedType.getShape(), split.packedDims));
  return split;
}

/// Pads the source to whole tiles.
Value padForPacking(OpBuilder &builder, linalg::PackOp op, const SplitLayout &split) {
  Location loc = op.getLoc();
  AffineExpr tiles, tile, extent;
  bindSymbols(builder.getContext(), tiles, tile, extent);
  SmallVector<OpFoldResult> lows(split.groups.size(), builder.getIndexAttr(0)), highs = lows;
  for (int64_t dim : op.getInnerDimsPos()) {
    int64_t first = split.groups[dim].front();
    highs[dim] = affine::makeComposedFoldedAffineApply(
        builder, loc, tiles * tile - extent,
        {split.shape[first], split.shape[first + 1],
         tensor::getMixedSize(builder, loc, op.getSource(), dim)});
  }
  return tensor::PadOp::create(builder, loc, Type(), op.getSource(), lows, highs,
                               op.getPaddingValue());
}

LogicalResult decomposePack(linalg::PackOp op, PatternRewriter &rewriter) {
  if (!op.hasPureTensorSemantics())
    return failure();
  SplitLayout split = splitLayout(rewriter, op, op.getDest());
  Value source = op.getSource();
  if (op.getPaddingValue())
    source = padForPacking(rewriter, op, split);
  source = castTo(rewriter, tensor::CollapseShapeOp::inferCollapsedType(split.type, split.groups),
                  source);
  Value expanded = rewriter.createOrFold<tensor::ExpandShapeOp>(op.getLoc(), split.type, source,
                                                                split.groups, split.shape);
  rewriter.replaceOpWithNewOp<linalg::TransposeOp>(op, expanded, op.getDest(),
                                                   invertPermutationVector(split.packedDims));
  return success();
}

LogicalResult decomposeUnpack(linalg::UnPackOp op, PatternRewriter &rewriter) {
  if (!op.hasPureTensorSemantics())
    return failure();
  Location loc = op.getLoc();
  SplitLayout split = splitLayout(rewriter, op, op.getSource());
  Value empty = tensor::EmptyOp::create(rewriter, loc, split.shape, split.type.getElementType());
  Value transposed =
      linalg::TransposeOp::create(rewriter, loc, op.getSource(), empty, split.packedDims)
          ->getResult(0);
  Value padded = rewriter.createOrFold<tensor::CollapseShapeOp>(loc, transposed, split.groups);
  SmallVector<OpFoldResult> zeros(split.groups.size(), rewriter.getIndexAttr(0));
  SmallVector<OpFoldResult> ones(split.groups.size(), rewriter.getIndexAttr(1));
  rewriter.replaceOpWithNewOp<tensor::ExtractSliceOp>(
      op, padded, zeros, tensor::getMixedSizes(rewriter, loc, op.getDest()), ones);
  return success();
}

} // namespace

void populateRelayoutDecompositions(RewritePatternSet &patterns) {
  patterns.add(decomposePack).add(decomposeUnpack);
}

} // namespace passlens::input
