#include "passes/flow/PackedBits.h"
#include "passes/input/Decompose.h"
#include "passes/util/Extents.h"

#include "mlir/Dialect/Arith/Utils/Utils.h"
#include "mlir/Dialect/Linalg/IR/Linalg.h"
#include "mlir/Dialect/SCF/IR/SCF.h"
#include "mlir/Dialect/Tensor/IR/Tensor.h"

using namespace mlir;

namespace passlens::input {
namespace {

/// A linalg.generic whose element at each index is what `element` builds.
Value generate(OpBuilder &builder, Location loc, RankedTensorType type, ValueRange extents,
               function_ref<Value(OpBuilder &, ValueRange)> element) {
  Value empty = tensor::EmptyOp::create(builder, loc, type, extents);
  auto body = [&](OpBuilder &inner, Location, ValueRange) {
    SmallVector<Value> indices;
    for (int64_t dim : llvm::seq(type.getRank()))
      indices.push_back(linalg::IndexOp::create(inner, loc, dim));
    linalg::YieldOp::create(inner, loc, element(inner, indices));
  };
  SmallVector<utils::IteratorType> iterators(type.getRank(), utils::IteratorType::parallel);
  return linalg::GenericOp::create(builder, loc, type, ValueRange(), empty,
                                   builder.getMultiDimIdentityMap(type.getRank()), iterators, body)
      .getResult(0);
}

LogicalResult decomposeGenerate(tensor::GenerateOp op, PatternRewriter &rewriter) {
  rewriter.replaceOp(op, generate(rewriter, op.getLoc(), op.getType(), op.getDynamicExtents(),
                                  [&](OpBuilder &builder, ValueRange indices) {
                                    return evaluate(builder, op.getBody().front(), indices);
                                  }));
  return success();
}

/// Element `index` of the vector that has the bits of the vector `source`, as `type`.
Value repackedElement(ImplicitLocOpBuilder &b, Value source, Value index, IntegerType type) {
  unsigned from = cast<ShapedType>(source.getType()).getElementTypeBitWidth(), to = type.getWidth();
  auto constant = [&](int64_t value) -> Value { return arith::ConstantIndexOp::create(b, value); };
  if (from > to) {
    Value parts = constant(from / to);
    Value whole =
        tensor::ExtractOp::create(b, source, Value(arith::DivUIOp::create(b, index, parts)));
    Value shift = arith::MulIOp::create(b, arith::RemUIOp::create(b, index, parts), constant(to));
    shift = arith::IndexCastOp::create(b, whole.getType(), shift);
    return arith::TruncIOp::create(b, type, arith::ShRUIOp::create(b, whole, shift));
  }
  Value first = arith::MulIOp::create(b, index, constant(to / from));
  Value whole = arith::ConstantIntOp::create(b, type, 0);
  for (int64_t part : llvm::seq<int64_t>(to / from)) {
    Value position = arith::AddIOp::create(b, first, constant(part));
    Value bits = arith::ExtUIOp::create(b, type, tensor::ExtractOp::create(b, source, position));
    bits = arith::ShLIOp::create(b, bits, arith::ConstantIntOp::create(b, type, part * from));
    whole = arith::OrIOp::create(b, whole, bits);
  }
  return whole;
}

LogicalResult decomposePackingBitcast(flow::TensorBitcastOp op, PatternRewriter &rewriter) {
  if (!flow::movesBits(op))
    return failure();
  ImplicitLocOpBuilder b(op.getLoc(), rewriter);
  auto flatType = [&](ShapedType type) {
    return RankedTensorType::get(ShapedType::kDynamic,
                                 b.getIntegerType(type.getElementTypeBitWidth()));
  };
  auto count = [&](ShapedType type, ValueRange dims) {
    Value product = arith::ConstantIndexOp::create(b, 1);
    for (OpFoldResult extent : getMixedValues(type.getShape(), dims, b.getContext()))
      product = b.createOrFold<arith::MulIOp>(
          product, getValueOrCreateConstantIndexOp(b, op.getLoc(), extent));
    return product;
  };
  ShapedType from = op.getSource().getType(), to = op.getType();
  Value sourceCount = count(from, op.getSourceDims()), resultCount = count(to, op.getResultDims());
  Value source = flow::TensorBitcastOp::create(b, flatType(from), op.getSource(),
                                               op.getSourceDims(), ValueRange(sourceCount));
  Value result = generate(b, op.getLoc(), flatType(to), resultCount,
                          [&](OpBuilder &builder, ValueRange indices) {
                            ImplicitLocOpBuilder inner(op.getLoc(), builder);
                            return repackedElement(inner, source, indices[0],
                                                   b.getIntegerType(to.getElementTypeBitWidth()));
                          });
  rewriter.replaceOpWithNewOp<flow::TensorBitcastOp>(op, to, result, ValueRange(resultCount),
                                                     op.getResultDims());
  return success();
}

/// The body runs only outside the source, where it may be all that is defined.
Value paddedElement(OpBuilder &builder, tensor::PadOp op, ValueRange lows, ValueRange sizes,
                    ValueRange indices) {
  Location loc = op.getLoc();
  Value inside = arith::ConstantIntOp::create(builder, loc, 1, 1);
  SmallVector<Value> shifted;
  for (auto [index, low, size] : llvm::zip_equal(indices, lows, sizes)) {
    shifted.push_back(arith::SubIOp::create(builder, loc, index, low));
    Value fits =
        arith::CmpIOp::create(builder, loc, arith::CmpIPredicate::ult, shifted.back(), size);
    inside = arith::AndIOp::create(builder, loc, inside, fits);
  }
  auto fromSource = [&](OpBuilder &inner, Location) {
    Value element = tensor::ExtractOp::create(inner, loc, op.getSource(), shifted);
    scf::YieldOp::create(inner, loc, element);
  };
  auto fromBody = [&](OpBuilder &inner, Location) {
    scf::YieldOp::create(inner, loc, evaluate(inner, op.getRegion().front(), indices));
  };
  return scf::IfOp::create(builder, loc, inside, fromSource, fromBody).getResult(0);
}

LogicalResult decomposePad(tensor::PadOp op, PatternRewriter &rewriter) {
  Location loc = op.getLoc();
  SmallVector<Value> extents = util::dynamicExtents(rewriter, loc, op.getResult());
  SmallVector<OpFoldResult> lows = op.getMixedLowPad();
  SmallVector<OpFoldResult> sizes = tensor::getMixedSizes(rewriter, loc, op.getSource());
  auto crops = [](OpFoldResult amount) { return getConstantIntValue(amount).value_or(0) < 0; };
  Block &body = op.getRegion().front();

  if (!op.getConstantPaddingValue() || llvm::any_of(lows, crops) ||
      llvm::any_of(op.getMixedHighPad(), crops)) {
    SmallVector<Value> lowValues = getValueOrCreateConstantIndexOp(rewriter, loc, lows);
    SmallVector<Value> sizeValues = getValueOrCreateConstantIndexOp(rewriter, loc, sizes);
    rewriter.replaceOp(
        op, generate(rewriter, loc, op.getType(), extents, [&](OpBuilder &builder, ValueRange at) {
          return paddedElement(builder, op, lowValues, sizeValues, at);
        }));
    return success();
  }

  Value padding = op.getConstantPaddingValue();
  if (padding.getParentBlock() == &body)
    padding = rewriter.clone(*padding.getDefiningOp())->getResult(0);
  Value empty = tensor::EmptyOp::create(rewriter, loc, op.getType(), extents);
  Value filled = linalg::FillOp::create(rewriter, loc, padding, empty).getResult(0);
  rewriter.replaceOpWithNewOp<tensor::InsertSliceOp>(
      op, op.getSource(), filled, lows, sizes,
      SmallVector<OpFoldResult>(lows.size(), rewriter.getIndexAttr(1)));
  return success();
}

/// Gather and scatter relate a `whole` tensor to a tensor of slices, whose leading dimensions are
/// those of `coordinates`. Returns the index in `whole` of the slices' element `at`.
SmallVector<Value> indexInWhole(OpBuilder &builder, Location loc, RankedTensorType whole,
                                TypedValue<RankedTensorType> coordinates, ArrayRef<int64_t> dims,
                                ValueRange at) {
  int64_t leading = coordinates.getType().getRank() - 1;
  bool keepsUnitDims = static_cast<int64_t>(at.size()) == leading + whole.getRank();
  SmallVector<Value> indices;
  int64_t next = leading;
  for (int64_t dim : llvm::seq(whole.getRank())) {
    const int64_t *found = llvm::find(dims, dim);
    if (found == dims.end()) {
      indices.push_back(at[next++]);
      continue;
    }
    next += keepsUnitDims ? 1 : 0;
    SmallVector<Value> position = at.take_front(leading);
    position.push_back(arith::ConstantIndexOp::create(builder, loc, found - dims.begin()));
    Value coordinate = tensor::ExtractOp::create(builder, loc, coordinates, position);
    indices.push_back(
        getValueOrCreateCastToIndexLike(builder, loc, builder.getIndexType(), coordinate));
  }
  return indices;
}

LogicalResult decomposeGather(tensor::GatherOp op, PatternRewriter &rewriter) {
  Location loc = op.getLoc();
  RankedTensorType source = op.getSource().getType();
  SmallVector<OpFoldResult> shape = tensor::getMixedSizes(rewriter, loc, op.getIndices());
  shape.pop_back();
  for (int64_t dim : llvm::seq(source.getRank()))
    if (!llvm::is_contained(op.getGatherDims(), dim))
      shape.push_back(tensor::getMixedSize(rewriter, loc, op.getSource(), dim));
  SmallVector<Value> extents;
  for (OpFoldResult extent : shape)
    if (auto dynamic = dyn_cast<Value>(extent))
      extents.push_back(dynamic);
  auto element = [&](OpBuilder &builder, ValueRange at) -> Value {
    return tensor::ExtractOp::create(
        builder, loc, op.getSource(),
        indexInWhole(builder, loc, source, op.getIndices(), op.getGatherDims(), at));
  };
  rewriter.replaceOp(op, generate(rewriter, loc, op.getType(), extents, element));
  return success();
}

LogicalResult decomposeScatter(tensor::ScatterOp op, PatternRewriter &rewriter) {
  Location loc = op.getLoc();
  SmallVector<Value> extents = getValueOrCreateConstantIndexOp(
      rewriter, loc, tensor::getMixedSizes(rewriter, loc, op.getSource()));
  SmallVector<Value> zeros(extents.size(), arith::ConstantIndexOp::create(rewriter, loc, 0));
  SmallVector<Value> ones(extents.size(), arith::ConstantIndexOp::create(rewriter, loc, 1));
  auto body = [&](OpBuilder &builder, Location, ValueRange at, ValueRange carried) {
    Value element = tensor::ExtractOp::create(builder, loc, op.getSource(), at);
    SmallVector<Value> target =
        indexInWhole(builder, loc, op.getType(), op.getIndices(), op.getScatterDims(), at);
    return scf::ValueVector{tensor::InsertOp::create(builder, loc, element, carried[0], target)};
  };
  rewriter.replaceOp(
      op, scf::buildLoopNest(rewriter, loc, zeros, extents, ones, op.getDest(), body).results);
  return success();
}

} // namespace

void populateIndexingDecompositions(RewritePatternSet &patterns) {
  patterns.add(decomposePackingBitcast);
  patterns.add(decomposeGenerate).add(decomposePad).add(decomposeGather).add(decomposeScatter);
}

} // namespace passlens::input
