#include "passes/codegen/IndexMath.h"

#include "mlir/Dialect/Affine/IR/AffineOps.h"
#include "mlir/Dialect/Arith/Utils/Utils.h"

using namespace mlir;

namespace passlens::codegen {

using Index = IndexMath::Index;

template <typename Op>
Index IndexMath::arithmetic(Index lhs, Index rhs) {
  Value left = value(lhs);
  return getAsOpFoldResult(builder.createOrFold<Op>(loc, left, value(rhs)));
}

Value IndexMath::value(Index index) { return getValueOrCreateConstantIndexOp(builder, loc, index); }

SmallVector<Value> IndexMath::values(ArrayRef<Index> indices) {
  return getValueOrCreateConstantIndexOp(builder, loc, indices);
}

Index IndexMath::apply(AffineExpr expr, ArrayRef<Index> dims) {
  return affine::makeComposedFoldedAffineApply(builder, loc, AffineMap::get(dims.size(), 0, expr),
                                               dims);
}

SmallVector<Index> IndexMath::apply(AffineMap map, ArrayRef<Index> dims) {
  return llvm::map_to_vector(map.getResults(), [&](AffineExpr expr) { return apply(expr, dims); });
}

Index IndexMath::add(Index lhs, Index rhs) { return apply(dim(0) + dim(1), {lhs, rhs}); }

Index IndexMath::sub(Index lhs, Index rhs) { return apply(dim(0) - dim(1), {lhs, rhs}); }

Index IndexMath::mul(Index lhs, Index rhs) {
  if (getConstantIntValue(lhs))
    std::swap(lhs, rhs);
  if (std::optional<int64_t> factor = getConstantIntValue(rhs))
    return apply(dim(0) * *factor, lhs);
  return arithmetic<arith::MulIOp>(lhs, rhs);
}

Index IndexMath::div(Index lhs, Index rhs) {
  if (int64_t divisor = getConstantIntValue(rhs).value_or(0))
    return apply(dim(0).floorDiv(divisor), lhs);
  return arithmetic<arith::DivUIOp>(lhs, rhs);
}

Index IndexMath::ceilDiv(Index lhs, Index rhs) {
  return div(apply(dim(0) + dim(1) - 1, {lhs, rhs}), rhs);
}

Index IndexMath::mod(Index lhs, Index rhs) {
  if (int64_t divisor = getConstantIntValue(rhs).value_or(0))
    return apply(dim(0) % divisor, lhs);
  return arithmetic<arith::RemUIOp>(lhs, rhs);
}

Index IndexMath::min(Index lhs, Index rhs) { return arithmetic<arith::MinSIOp>(lhs, rhs); }

Index IndexMath::max(Index lhs, Index rhs) { return arithmetic<arith::MaxSIOp>(lhs, rhs); }

Index IndexMath::product(ArrayRef<Index> factors) {
  Index result = constant(1);
  for (Index factor : factors)
    result = mul(result, factor);
  return result;
}

Index IndexMath::linearize(ArrayRef<Index> indices, ArrayRef<Index> extents) {
  Index position = constant(0);
  for (auto [index, extent] : llvm::zip_equal(indices, extents))
    position = add(mul(position, extent), index);
  return position;
}

SmallVector<Index> IndexMath::delinearize(Index position, ArrayRef<Index> extents) {
  SmallVector<Index> indices(extents.size());
  for (size_t axis = extents.size(); axis-- > 1;) {
    indices[axis] = mod(position, extents[axis]);
    position = div(position, extents[axis]);
  }
  if (!indices.empty())
    indices.front() = position;
  return indices;
}

SmallVector<Index> IndexMath::delinearizeNarrow(Index position, ArrayRef<int64_t> extents) {
  if (extents.size() < 2)
    return SmallVector<Index>(extents.size(), position);
  Value rest =
      builder.createOrFold<arith::IndexCastUIOp>(loc, builder.getI32Type(), value(position));
  auto widen = [&](Value narrow) {
    return getAsOpFoldResult(
        builder.createOrFold<arith::IndexCastUIOp>(loc, builder.getIndexType(), narrow));
  };
  SmallVector<Index> indices(extents.size());
  for (size_t axis = extents.size(); axis-- > 1;) {
    Value extent = arith::ConstantIntOp::create(builder, loc, extents[axis], 32);
    indices[axis] = widen(builder.createOrFold<arith::RemUIOp>(loc, rest, extent));
    rest = builder.createOrFold<arith::DivUIOp>(loc, rest, extent);
  }
  indices.front() = widen(rest);
  return indices;
}

} // namespace passlens::codegen
