#include "passes/input/Decompose.h"
#include "passes/input/SmallFloats.h"

#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/Arith/Utils/Utils.h"
#include "mlir/Dialect/Math/IR/Math.h"
#include "mlir/IR/TypeUtilities.h"

using namespace mlir;

namespace passlens::input {
namespace {

/// Rounds to the nearest, then takes the neighbour on the operand's other side if the mode asks.
/// LLVM takes a mode only as a promise about the processor's state, and so rounds to the nearest.
LogicalResult decomposeRounding(arith::TruncFOp op, PatternRewriter &rewriter) {
  Type narrow = op.getType();
  if (!op.getRoundingmode() || isSmallFloat(narrow) || isa<TensorType>(narrow))
    return failure();
  ImplicitLocOpBuilder b(op.getLoc(), rewriter);
  Value exact = op.getIn(), nearest = arith::TruncFOp::create(b, narrow, exact);
  Type integer =
      withElement(narrow, b.getIntegerType(getElementTypeOrSelf(narrow).getIntOrFloatBitWidth()));
  auto constant = [&](int64_t value) {
    return createScalarOrSplatConstant(b, op.getLoc(), integer, value);
  };
  auto widen = [&](Value value) -> Value {
    return arith::ExtFOp::create(b, exact.getType(), value);
  };
  auto less = [&](Value left, Value right) -> Value {
    return arith::CmpFOp::create(b, arith::CmpFPredicate::OLT, left, right);
  };
  Value rounded = widen(nearest);
  Value size = math::AbsFOp::create(b, exact), roundedSize = math::AbsFOp::create(b, rounded);
  Value grew = less(size, roundedSize);
  Value step = arith::SelectOp::create(b, grew, constant(-1), constant(1));
  Value neighbour = arith::BitcastOp::create(
      b, narrow, arith::AddIOp::create(b, arith::BitcastOp::create(b, integer, nearest), step));

  Value takesNeighbour;
  switch (*op.getRoundingmode()) {
  case arith::RoundingMode::to_nearest_even:
    rewriter.replaceOp(op, nearest);
    return success();
  case arith::RoundingMode::downward:
    takesNeighbour = less(exact, rounded);
    break;
  case arith::RoundingMode::upward:
    takesNeighbour = less(rounded, exact);
    break;
  case arith::RoundingMode::toward_zero:
    takesNeighbour = grew;
    break;
  case arith::RoundingMode::to_nearest_away:
    Value isTie = arith::CmpFOp::create(b, arith::CmpFPredicate::OEQ,
                                        arith::SubFOp::create(b, widen(neighbour), exact),
                                        arith::SubFOp::create(b, exact, rounded));
    takesNeighbour = arith::AndIOp::create(b, isTie, less(roundedSize, size));
    break;
  }
  rewriter.replaceOpWithNewOp<arith::SelectOp>(op, takesNeighbour, neighbour, nearest);
  return success();
}

} // namespace

void populateRoundingDecompositions(RewritePatternSet &patterns) {
  patterns.add(decomposeRounding);
}

} // namespace passlens::input
