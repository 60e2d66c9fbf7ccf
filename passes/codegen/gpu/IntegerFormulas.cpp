// Vulkan counts the bits of 32-bit integers only, and no GPU raises to an integer power.

#include "passes/codegen/gpu/Formulas.h"

#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/Math/IR/Math.h"
#include "mlir/Dialect/SCF/IR/SCF.h"

using namespace mlir;

namespace passlens::codegen {
namespace {

using arith::CmpIPredicate;

/// Builds ops on integers of one type.
struct Integers : ImplicitLocOpBuilder {
  Integers(PatternRewriter &rewriter, Value like)
      : ImplicitLocOpBuilder(like.getLoc(), rewriter), type(like.getType()),
        width(type.isIndex() ? 64 : type.getIntOrFloatBitWidth()) {}

  Value constant(int64_t value) {
    return arith::ConstantOp::create(*this, getIntegerAttr(type, value));
  }
  template <typename Op>
  Value with(Value lhs, int64_t rhs) {
    return Op::create(*this, lhs, constant(rhs));
  }
  Value compare(CmpIPredicate predicate, Value lhs, int64_t rhs) {
    return arith::CmpIOp::create(*this, predicate, lhs, constant(rhs));
  }

  /// Adds neighbouring fields of 1, 2, 4, ... bits.
  Value countOnes(Value bits) {
    for (unsigned field = 1; field < width; field *= 2) {
      auto mask = int64_t(~uint64_t(0) / ((uint64_t(1) << field) + 1));
      Value low = with<arith::AndIOp>(bits, mask);
      Value high = with<arith::AndIOp>(with<arith::ShRUIOp>(bits, field), mask);
      bits = arith::AddIOp::create(*this, low, high);
    }
    return bits;
  }

  /// `base` to the size of `exponent`, by squaring.
  template <typename Multiply>
  Value power(Value base, Value exponent, Value one) {
    Value size = math::AbsIOp::create(*this, exponent);
    auto step = [&](OpBuilder &, Location, Value, ValueRange carried) {
      Value product = carried[0], square = carried[1], bits = carried[2];
      Value isSet = compare(CmpIPredicate::ne, with<arith::AndIOp>(bits, 1), 0);
      Value next =
          arith::SelectOp::create(*this, isSet, Multiply::create(*this, product, square), product);
      scf::YieldOp::create(*this, ValueRange{next, Multiply::create(*this, square, square),
                                             with<arith::ShRUIOp>(bits, 1)});
    };
    Value first = constant(0), end = constant(width), increment = constant(1);
    return scf::ForOp::create(*this, first, end, increment, ValueRange{one, base, size}, step)
        .getResult(0);
  }

  Type type;
  unsigned width;
};

Value compute(math::CtPopOp op, Integers &b) { return b.countOnes(op.getOperand()); }

Value compute(math::CountLeadingZerosOp op, Integers &b) {
  Value smeared = op.getOperand();
  for (unsigned shift = 1; shift < b.width; shift *= 2)
    smeared = arith::OrIOp::create(b, smeared, b.with<arith::ShRUIOp>(smeared, shift));
  return b.countOnes(b.with<arith::XOrIOp>(smeared, -1));
}

Value compute(math::CountTrailingZerosOp op, Integers &b) {
  Value below = b.with<arith::SubIOp>(op.getOperand(), 1);
  return b.countOnes(arith::AndIOp::create(b, below, b.with<arith::XOrIOp>(op.getOperand(), -1)));
}

Value compute(math::IPowIOp op, Integers &b) {
  Value result = b.power<arith::MulIOp>(op.getLhs(), op.getRhs(), b.constant(1));
  Value isFraction = b.compare(CmpIPredicate::slt, op.getRhs(), 0);
  Value isNoUnit = b.compare(CmpIPredicate::ne, math::AbsIOp::create(b, op.getLhs()), 1);
  Value vanishes = arith::AndIOp::create(b, isFraction, isNoUnit);
  return arith::SelectOp::create(b, vanishes, b.constant(0), result);
}

Value compute(math::FPowIOp op, Integers &b) {
  Value one = arith::ConstantOp::create(b, b.getFloatAttr(op.getType(), 1));
  Value result = b.power<arith::MulFOp>(op.getLhs(), op.getRhs(), one);
  Value isNegative = b.compare(CmpIPredicate::slt, op.getRhs(), 0);
  return arith::SelectOp::create(b, isNegative, arith::DivFOp::create(b, one, result), result);
}

template <typename Op>
LogicalResult expand(Op op, PatternRewriter &rewriter) {
  Value integer = op->getOperands().back();
  if (!integer.getType().isIntOrIndex())
    return failure();
  Integers builder(rewriter, integer);
  builder.setLoc(op.getLoc());
  rewriter.replaceOp(op, compute(op, builder));
  return success();
}

} // namespace

void populateIntegerFormulaPatterns(RewritePatternSet &patterns) {
  patterns.add(expand<math::CtPopOp>);
  patterns.add(expand<math::CountLeadingZerosOp>);
  patterns.add(expand<math::CountTrailingZerosOp>);
  patterns.add(expand<math::IPowIOp>);
  patterns.add(expand<math::FPowIOp>);
}

} // namespace passlens::codegen
