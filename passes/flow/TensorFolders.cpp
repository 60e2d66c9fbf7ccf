// Folders and canonicalizations of the flow.tensor ops.
#include "passes/flow/Flow.h"

#include "mlir/Dialect/Utils/StaticValueUtils.h"

using namespace mlir;

namespace passlens::flow {
namespace {

/// Folding copies elements one by one, and a splat grows to its full size. Past this many, the
/// device does the job better.
constexpr int64_t kMaxFoldedElements = 1 << 16;

DenseElementsAttr smallConstant(Attribute attribute) {
  auto dense = dyn_cast_if_present<DenseElementsAttr>(attribute);
  return dense && dense.getNumElements() <= kMaxFoldedElements ? dense : nullptr;
}

std::optional<SmallVector<int64_t>> constantIndices(ArrayRef<Attribute> attributes) {
  if (llvm::is_contained(attributes, nullptr))
    return std::nullopt;
  return getConstantIntValues(SmallVector<OpFoldResult>(attributes));
}

/// The row-major positions in `shape` of a window, if it is constant and within bounds.
std::optional<SmallVector<int64_t>>
windowPositions(ArrayRef<int64_t> shape, ArrayRef<Attribute> starts, ArrayRef<int64_t> lengths) {
  std::optional<SmallVector<int64_t>> origin = constantIndices(starts);
  if (!origin)
    return std::nullopt;
  for (auto [extent, start, length] : llvm::zip(shape, *origin, lengths))
    if (start < 0 || start > extent - length)
      return std::nullopt;
  SmallVector<int64_t> positions = {0};
  for (auto [extent, start, length] : llvm::zip(shape, *origin, lengths)) {
    SmallVector<int64_t> inner;
    for (int64_t outer : positions)
      for (int64_t index = start; index < start + length; ++index)
        inner.push_back(outer * extent + index);
    positions = std::move(inner);
  }
  return positions;
}

std::optional<SmallVector<int64_t>> elementPosition(ShapedType type, ArrayRef<Attribute> indices) {
  return windowPositions(type.getShape(), indices, SmallVector<int64_t>(type.getRank(), 1));
}

template <typename Range>
Attribute overwrite(DenseElementsAttr target, ArrayRef<int64_t> positions, Range values) {
  auto elements = llvm::to_vector(target.getValues<Attribute>());
  for (auto [position, value] : llvm::zip(positions, values))
    elements[position] = value;
  return DenseElementsAttr::get(target.getType(), elements);
}

bool hasZeroExtent(RankedTensorType type) { return llvm::is_contained(type.getShape(), 0); }

template <typename Op>
OpFoldResult foldView(Op op) {
  if (op.getSource().getType() != op.getType())
    return {};
  // The element count fixes one extent, but only if all the others are known not to be zero.
  int differing = 0;
  bool mayBeEmpty = hasZeroExtent(op.getType());
  for (auto [from, to] : llvm::zip(op.getSourceDims(), op.getResultDims())) {
    if (!isEqualConstantIntOrValue(from, to))
      ++differing;
    else if (getConstantIntValue(from).value_or(0) == 0)
      mayBeEmpty = true;
  }
  return differing == 0 || (differing == 1 && !mayBeEmpty) ? op.getSource() : OpFoldResult();
}

template <typename Inner, typename Op>
LogicalResult skipInnerView(Op op, PatternRewriter &rewriter) {
  auto inner = op.getSource().template getDefiningOp<Inner>();
  if (!inner)
    return failure();
  DictionaryAttr attributes = op->getDiscardableAttrDictionary();
  Operation *merged = nullptr;
  if (inner.getSource().getType().getElementType() == op.getType().getElementType())
    merged = TensorReshapeOp::create(rewriter, op.getLoc(), op.getType(), inner.getSource(),
                                     inner.getSourceDims(), op.getResultDims());
  else
    merged = TensorBitcastOp::create(rewriter, op.getLoc(), op.getType(), inner.getSource(),
                                     inner.getSourceDims(), op.getResultDims());
  merged->setDiscardableAttrs(attributes);
  rewriter.replaceOp(op, merged);
  return success();
}

template <typename Op>
LogicalResult canonicalizeView(Op op, PatternRewriter &rewriter) {
  if (hasZeroExtent(op.getSource().getType()) || hasZeroExtent(op.getType()) ||
      op.getSource().template getDefiningOp<TensorEmptyOp>()) {
    rewriter.replaceOpWithNewOp<TensorEmptyOp>(op, op.getType(), op.getResultDims());
    return success();
  }
  return success(succeeded(skipInnerView<TensorReshapeOp>(op, rewriter)) ||
                 succeeded(skipInnerView<TensorBitcastOp>(op, rewriter)));
}

} // namespace

OpFoldResult TensorReshapeOp::fold(FoldAdaptor adaptor) { return foldView(*this); }

OpFoldResult TensorBitcastOp::fold(FoldAdaptor adaptor) { return foldView(*this); }

LogicalResult TensorReshapeOp::canonicalize(TensorReshapeOp op, PatternRewriter &rewriter) {
  return canonicalizeView(op, rewriter);
}

LogicalResult TensorBitcastOp::canonicalize(TensorBitcastOp op, PatternRewriter &rewriter) {
  return canonicalizeView(op, rewriter);
}

OpFoldResult TensorLoadOp::fold(FoldAdaptor adaptor) {
  auto source = dyn_cast_if_present<DenseElementsAttr>(adaptor.getSource());
  if (!source || !getType().isIntOrIndexOrFloat())
    return {};
  auto position = elementPosition(source.getType(), adaptor.getIndices());
  return position ? source.getValues<Attribute>()[position->front()] : OpFoldResult();
}

OpFoldResult TensorStoreOp::fold(FoldAdaptor adaptor) {
  DenseElementsAttr target = smallConstant(adaptor.getTarget());
  if (!target || !isa_and_present<IntegerAttr, FloatAttr>(adaptor.getValue()))
    return {};
  auto position = elementPosition(target.getType(), adaptor.getIndices());
  return position ? overwrite(target, *position, std::array{adaptor.getValue()}) : OpFoldResult();
}

OpFoldResult TensorSliceOp::fold(FoldAdaptor adaptor) {
  auto source = dyn_cast_if_present<DenseElementsAttr>(adaptor.getSource());
  std::optional<SmallVector<int64_t>> lengths = constantIndices(adaptor.getLengths());
  if (!source || !lengths || getType().getShape() != ArrayRef(*lengths) ||
      !getType().hasStaticShape() || getType().getNumElements() > kMaxFoldedElements)
    return {};
  auto positions =
      windowPositions(source.getType().getShape(), adaptor.getStartIndices(), *lengths);
  if (!positions)
    return {};
  auto elements = source.getValues<Attribute>();
  return DenseElementsAttr::get(
      getType(), llvm::map_to_vector(*positions, [&](int64_t at) { return elements[at]; }));
}

OpFoldResult TensorUpdateOp::fold(FoldAdaptor adaptor) {
  if (getUpdate().getType() == getType() && getType().hasStaticShape())
    return getUpdate();
  DenseElementsAttr target = smallConstant(adaptor.getTarget());
  DenseElementsAttr update = smallConstant(adaptor.getUpdate());
  if (!target || !update)
    return {};
  auto positions = windowPositions(target.getType().getShape(), adaptor.getStartIndices(),
                                   update.getType().getShape());
  return positions ? overwrite(target, *positions, update.getValues<Attribute>()) : OpFoldResult();
}

} // namespace passlens::flow
