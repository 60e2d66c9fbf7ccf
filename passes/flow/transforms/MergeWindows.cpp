#include "passes/flow/transforms/MergeWindows.h"

#include "passes/flow/Flow.h"

#include "mlir/Dialect/Affine/ViewLikeInterfaceUtils.h"
#include "mlir/Dialect/Tensor/IR/Tensor.h"

using namespace mlir;

namespace passlens::flow {
namespace {

struct Window {
  SmallVector<OpFoldResult> offsets, sizes, strides;
};

/// The part of a binding that `inner` names, given that it slices the `value` of window `outer`.
FailureOr<Window> compose(OpBuilder &builder, OffsetSizeAndStrideOpInterface outer,
                          RankedTensorType value, OffsetSizeAndStrideOpInterface inner) {
  auto mask = computeRankReductionMask(outer.getStaticSizes(), value.getShape());
  if (!mask)
    return failure();
  llvm::SmallBitVector dropped(outer.getStaticSizes().size());
  for (unsigned dim : *mask)
    dropped.set(dim);
  Window window;
  if (failed(affine::mergeOffsetsSizesAndStrides(builder, inner.getLoc(), outer, inner, dropped,
                                                 window.offsets, window.sizes, window.strides)))
    return failure();
  return window;
}

/// Whether the binding still holds what `load` read when `later` runs.
bool isUnchangedUntil(DispatchTensorLoadOp load, Operation *later) {
  if (load.getSource().getType().getAccess() == Access::ReadOnly)
    return true;
  Block *block = load->getBlock();
  Operation *end = block->findAncestorOpInBlock(*later);
  return end && llvm::none_of(load.getSource().getUsers(), [&](Operation *user) {
           // A store inside a loop may come before its own next run.
           if (isa<DispatchTensorLoadOp>(user) || (user == later && later == end))
             return false;
           Operation *writer = block->findAncestorOpInBlock(*user);
           return writer && load->isBeforeInBlock(writer) && !end->isBeforeInBlock(writer);
         });
}

LogicalResult mergeIntoLoad(tensor::ExtractSliceOp slice, PatternRewriter &rewriter) {
  auto load = slice.getSource().getDefiningOp<DispatchTensorLoadOp>();
  if (!load || !isUnchangedUntil(load, slice))
    return failure();
  FailureOr<Window> window = compose(rewriter, load, load.getType(), slice);
  if (failed(window))
    return failure();
  rewriter.replaceOpWithNewOp<DispatchTensorLoadOp>(slice, slice.getType(), load.getSource(),
                                                    load.getSourceDims(), window->offsets,
                                                    window->sizes, window->strides);
  return success();
}

/// Whether `store` would write `value` over what is there already.
bool storesBackUnchanged(DispatchTensorStoreOp store, Value value) {
  auto load = value.getDefiningOp<DispatchTensorLoadOp>();
  return load && load.getSource() == store.getTarget() && isUnchangedUntil(load, store) &&
         load.isSameAs(store, isEqualConstantIntOrValue);
}

LogicalResult mergeIntoStore(DispatchTensorStoreOp store, PatternRewriter &rewriter) {
  auto insert = store.getValue().getDefiningOp<tensor::InsertSliceOp>();
  if (!insert || !(insert.getDest().getDefiningOp<tensor::EmptyOp>() ||
                   storesBackUnchanged(store, insert.getDest())))
    return failure();
  FailureOr<Window> window = compose(rewriter, store, insert.getType(), insert);
  if (failed(window))
    return failure();
  rewriter.replaceOpWithNewOp<DispatchTensorStoreOp>(store, insert.getSource(), store.getTarget(),
                                                     store.getTargetDims(), window->offsets,
                                                     window->sizes, window->strides);
  return success();
}

} // namespace

void populateWindowMerges(RewritePatternSet &patterns) {
  patterns.add(mergeIntoLoad).add(mergeIntoStore);
}

} // namespace passlens::flow
