#include "passes/codegen/gpu/Angles.h"

#include "mlir/Dialect/SCF/IR/SCF.h"

#include <numbers>

using namespace mlir;

namespace passlens::codegen {
namespace {

constexpr double kLargestNearAngle = 4096;
/// Enough for the largest exponent of an f64, and 128 bits more.
constexpr unsigned kWords = 20;

/// The bits of 1 / (2 pi), 64 at a time, starting with those before the point.
SmallVector<uint64_t> computeTurnsPerRadian() {
  constexpr unsigned kPrecision = 64 * (kWords + 1), kWidth = 2 * kPrecision;
  auto arccot = [](uint64_t n) {
    APInt sum(kWidth, 0), power = APInt::getOneBitSet(kWidth, kPrecision).udiv(n);
    for (uint64_t k = 0; !power.isZero(); ++k, power = power.udiv(n * n))
      sum += k % 2 == 0 ? power.udiv(2 * k + 1) : -power.udiv(2 * k + 1);
    return sum;
  };
  APInt twoPi = arccot(5) * 32 - arccot(239) * 8; // Machin's formula
  APInt inverse = APInt::getOneBitSet(kWidth, kPrecision + 64 * (kWords - 1)).udiv(twoPi);
  return llvm::map_to_vector(llvm::reverse(llvm::seq(kWords)), [&](unsigned word) {
    return inverse.extractBitsAsZExtValue(64, 64 * word);
  });
}

Angle reduceNear(Real x) {
  Real n = (x * (2 / std::numbers::pi) + 0.5).apply<math::FloorOp>(), rest = x;
  // pi / 2 in parts, each but the last so short that its product with n is exact.
  static constexpr double kOfDouble[] = {0x1.921fb544p0, 0x1.0b4611a6p-34, 0x1.3198a2e037073p-69};
  static constexpr double kOfFloat[] = {0x1.92p0, 0x1.fcp-12, -0x1.58p-21, 0x1.10b462p-30};
  for (double part : x.isDouble() ? ArrayRef(kOfDouble) : ArrayRef(kOfFloat))
    rest = rest - n * part;
  return {n, rest};
}

/// Payne and Hanek's method: x is a whole number times a power of two, so only a window of the bits
/// of 1 / (2 pi) decides the fraction of a turn.
class FarReduction {
public:
  explicit FarReduction(Real x) : x(x), b(*x.builder) {}

  Angle run() {
    auto type = cast<FloatType>(x.value.getType());
    uint64_t fractionBits = type.getFPMantissaWidth() - 1;
    uint64_t bias = APFloat::semanticsMaxExponent(type.getFloatSemantics());
    Value bits = arith::BitcastOp::create(b, b.getIntegerType(type.getWidth()),
                                          x.apply<math::AbsFOp>().value);
    if (!x.isDouble())
      bits = arith::ExtUIOp::create(b, b.getI64Type(), bits);
    uint64_t leadingOne = uint64_t(1) << fractionBits;
    Value whole = with<arith::OrIOp>(with<arith::AndIOp>(bits, leadingOne - 1), leadingOne);
    Value start =
        with<arith::AddIOp>(with<arith::ShRUIOp>(bits, fractionBits), 64 - bias - fractionBits);

    // In units of 2^-64 turns, so whole turns overflow and vanish.
    uint64_t words = (bias + 65 - fractionBits) / 64 + 3;
    Value high = arith::MulIOp::create(b, whole, window(start, words));
    Value turn = arith::AddIOp::create(
        b, high, upperProduct(whole, window(with<arith::AddIOp>(start, 64), words)));
    Value quarters = with<arith::ShRUIOp>(with<arith::AddIOp>(turn, uint64_t(1) << 61), 62);
    Value left = arith::SubIOp::create(b, turn, with<arith::ShLIOp>(quarters, 62));

    Real sign = withSignOf(x, 1.0);
    Real n = Real{&b, arith::SIToFPOp::create(b, type, quarters)} * sign;
    Real rest = Real{&b, arith::SIToFPOp::create(b, type, left)} * (std::numbers::pi * 0x1p-63);
    return {n, rest * sign};
  }

private:
  Value constant(uint64_t value) { return arith::ConstantIntOp::create(b, int64_t(value), 64); }
  template <typename Op>
  Value with(Value lhs, uint64_t rhs) {
    return Op::create(b, lhs, constant(rhs));
  }

  /// A kernel has no tables, so this compares `index` with each of the first `words` positions.
  Value word(Value index, uint64_t words) {
    static const SmallVector<uint64_t> table = computeTurnsPerRadian();
    Value found = constant(table[0]);
    for (uint64_t position = 1; position < words; ++position) {
      Value isHere = arith::CmpIOp::create(b, arith::CmpIPredicate::eq, index, constant(position));
      found = arith::SelectOp::create(b, isHere, constant(table[position]), found);
    }
    return found;
  }

  /// The 64 bits of the table from bit number `start`.
  Value window(Value start, uint64_t words) {
    Value index = with<arith::ShRUIOp>(start, 6), shift = with<arith::AndIOp>(start, 63);
    Value first = arith::ShLIOp::create(b, word(index, words), shift);
    // In two shifts, since one by 64 is undefined.
    Value next = with<arith::ShRUIOp>(word(with<arith::AddIOp>(index, 1), words), 1);
    Value second = arith::ShRUIOp::create(b, next, with<arith::XOrIOp>(shift, 63));
    return arith::OrIOp::create(b, first, second);
  }

  /// The upper half of the product, but for the carries from its lower half.
  Value upperProduct(Value lhs, Value rhs) {
    Value upperLhs = with<arith::ShRUIOp>(lhs, 32), upperRhs = with<arith::ShRUIOp>(rhs, 32);
    Value sum = arith::MulIOp::create(b, upperLhs, upperRhs);
    for (auto [upper, other] : {std::pair(upperLhs, rhs), std::pair(upperRhs, lhs)}) {
      Value cross = arith::MulIOp::create(b, upper, with<arith::AndIOp>(other, UINT32_MAX));
      sum = arith::AddIOp::create(b, sum, with<arith::ShRUIOp>(cross, 32));
    }
    return sum;
  }

  Real x;
  ImplicitLocOpBuilder &b;
};

} // namespace

Angle reduceAngle(Real x) {
  ImplicitLocOpBuilder &b = *x.builder;
  Real size = x.apply<math::AbsFOp>();
  Condition isFar = (size > kLargestNearAngle) & (size < std::numeric_limits<double>::infinity());
  auto yield = [&](Angle angle) {
    scf::YieldOp::create(b, ValueRange{angle.quarterTurns.value, angle.rest.value});
  };
  auto choice = scf::IfOp::create(
      b, isFar.value, [&](OpBuilder &, Location) { yield(FarReduction(x).run()); },
      [&](OpBuilder &, Location) { yield(reduceNear(x)); });
  return {{&b, choice.getResult(0)}, {&b, choice.getResult(1)}};
}

} // namespace passlens::codegen
