#include "passes/codegen/RareOps.h"

#include "passes/codegen/Cleanup.h"

#include "mlir/Dialect/Arith/Transforms/Passes.h"
#include "mlir/Dialect/Arith/Utils/Utils.h"
#include "mlir/Dialect/Complex/IR/Complex.h"
#include "mlir/Dialect/Math/IR/Math.h"
#include "mlir/Dialect/Math/Transforms/Passes.h"

using namespace mlir;

namespace passlens::codegen {
namespace {

/// `isinf` and `isnormal`, as comparisons of the magnitude.
template <typename Op>
LogicalResult expandClassTest(Op op, PatternRewriter &rewriter) {
  Location loc = op.getLoc();
  Type type = op.getOperand().getType();
  const llvm::fltSemantics &format =
      cast<FloatType>(getElementTypeOrSelf(type)).getFloatSemantics();
  Value magnitude = math::AbsFOp::create(rewriter, loc, op.getOperand());
  auto compare = [&](arith::CmpFPredicate predicate, const APFloat &bound) -> Value {
    return arith::CmpFOp::create(rewriter, loc, predicate, magnitude,
                                 createScalarOrSplatConstant(rewriter, loc, type, bound));
  };
  if constexpr (std::is_same_v<Op, math::IsInfOp>) {
    rewriter.replaceOp(op, compare(arith::CmpFPredicate::OGT, APFloat::getLargest(format)));
  } else {
    Value finite = compare(arith::CmpFPredicate::OLE, APFloat::getLargest(format));
    rewriter.replaceOpWithNewOp<arith::AndIOp>(
        op, finite, compare(arith::CmpFPredicate::OGE, APFloat::getSmallestNormalized(format)));
  }
  return success();
}

/// The real part is the low half of the bits, as it comes first in little-endian memory.
LogicalResult expandComplexBitcast(complex::BitcastOp op, PatternRewriter &rewriter) {
  ImplicitLocOpBuilder builder(op.getLoc(), rewriter);
  auto from = dyn_cast<ComplexType>(op.getOperand().getType());
  auto to = dyn_cast<ComplexType>(op.getType());
  if (!from == !to)
    return failure();
  Type part = (from ? from : to).getElementType();
  unsigned width = part.getIntOrFloatBitWidth();
  Type half = builder.getIntegerType(width), whole = builder.getIntegerType(2 * width);
  Value shift = arith::ConstantIntOp::create(builder, whole, width);
  auto bitcast = [&](Type type, Value value) {
    return builder.createOrFold<arith::BitcastOp>(type, value);
  };
  if (from) {
    auto bits = [&](Value value) -> Value {
      return arith::ExtUIOp::create(builder, whole, bitcast(half, value));
    };
    Value low = bits(complex::ReOp::create(builder, op.getOperand()));
    Value high = arith::ShLIOp::create(
        builder, bits(complex::ImOp::create(builder, op.getOperand())), shift);
    rewriter.replaceOp(op, bitcast(op.getType(), arith::OrIOp::create(builder, low, high)));
    return success();
  }
  Value bits = bitcast(whole, op.getOperand());
  Value real = bitcast(part, arith::TruncIOp::create(builder, half, bits));
  Value high = arith::ShRUIOp::create(builder, bits, shift);
  rewriter.replaceOpWithNewOp<complex::CreateOp>(
      op, to, real, bitcast(part, arith::TruncIOp::create(builder, half, high)));
  return success();
}

} // namespace

void expandRareOps(Operation *root) {
  auto isRare = llvm::IsaPred<math::IsInfOp, math::IsNormalOp, math::ClampFOp, complex::BitcastOp,
                              arith::CeilDivSIOp, arith::CeilDivUIOp, arith::FloorDivSIOp>;
  rewriteOps(root, isRare, [](RewritePatternSet &patterns) {
    patterns.add(expandClassTest<math::IsInfOp>);
    patterns.add(expandClassTest<math::IsNormalOp>);
    patterns.add(expandComplexBitcast);
    math::populateExpansionPatterns(patterns, {"clampf"});
    arith::populateCeilFloorDivExpandOpsPatterns(patterns);
  });
}

} // namespace passlens::codegen
