// Each function reduces its argument to a short range, sums a Taylor series there, and then puts in
// the special values that C's library gives.

#include "passes/codegen/gpu/Formulas.h"

#include "passes/codegen/gpu/Angles.h"
#include "passes/codegen/gpu/Real.h"

#include "mlir/Dialect/Arith/Utils/Utils.h"
#include "mlir/Dialect/SCF/IR/SCF.h"

#include <cmath>
#include <numbers>

using namespace mlir;

namespace passlens::codegen {
namespace {

constexpr double kInfinity = std::numeric_limits<double>::infinity();
constexpr double kNan = std::numeric_limits<double>::quiet_NaN();
constexpr double kPi = std::numbers::pi, kLn2 = std::numbers::ln2;

Real abs(Real x) { return x.apply<math::AbsFOp>(); }
Real floor(Real x) { return x.apply<math::FloorOp>(); }
Real sqrt(Real x) { return x.apply<math::SqrtOp>(); }
Real exp(Real x) { return x.apply<math::ExpOp>(); }
Real log(Real x) { return x.apply<math::LogOp>(); }
Real negate(Real x) { return x.apply<arith::NegFOp>(); }
Condition isNan(Real x) { return differ(x, x); }
Condition isInfinite(Real x) { return equal(abs(x), kInfinity); }
Condition hasSignBit(Real x) { return withSignOf(x, 1.0) < 0.0; }
Real atMost(Real x, double limit) { return choose(x > limit, limit, x); }

/// The sum of `coefficient(k) * x^k`. f32 needs about half of the `terms` that f64 does.
Real series(Real x, int terms, function_ref<double(int)> coefficient) {
  int last = x.isDouble() ? terms - 1 : terms / 2;
  Real sum = x.constant(coefficient(last));
  for (int k = last - 1; k >= 0; --k)
    sum = sum * x + coefficient(k);
  return sum;
}

double alternating(int k) { return k % 2 == 0 ? 1 : -1; }
double factorial(int n) { return std::tgamma(n + 1); }

/// 2^n, for a whole f64 that is a normal exponent.
Real powerOfTwo(Real n) {
  ImplicitLocOpBuilder &b = *n.builder;
  Value biased = arith::FPToSIOp::create(b, b.getI64Type(), (n + 1023.0).value);
  Value bits = arith::ShLIOp::create(b, biased, arith::ConstantIntOp::create(b, 52, 64));
  return {&b, arith::BitcastOp::create(b, b.getF64Type(), bits)};
}

Real expOfDouble(Real x) {
  Real limited = choose(x > -746.0, atMost(x, 710), -746.0);
  Real n = floor(limited * std::numbers::log2e + 0.5);
  // ln 2 in two parts, the first so short that its product with n is exact.
  Real rest = limited - n * 0x1.62e42feep-1;
  rest = rest - n * 0x1.a39ef35793c76p-33;
  Real half = floor(n * 0.5);
  Real result = series(rest, 14, [](int k) { return 1 / factorial(k); }) * powerOfTwo(half);
  return choose(isNan(x), x, result * powerOfTwo(n - half));
}

/// `exponent * perOctave + ln(mantissa) * perUnit`, so that log2 of a power of two is exact.
Real logOfDouble(Real x, double perOctave, double perUnit) {
  ImplicitLocOpBuilder &b = *x.builder;
  Condition isSubnormal = x < std::numeric_limits<double>::min();
  Real normal = choose(isSubnormal, x * 0x1p54, x);
  Value bits = arith::BitcastOp::create(b, b.getI64Type(), normal.value);
  auto integer = [&](int64_t value) { return arith::ConstantIntOp::create(b, value, 64); };
  Real biased{
      &b, arith::SIToFPOp::create(b, b.getF64Type(), arith::ShRUIOp::create(b, bits, integer(52)))};
  Value fraction = arith::AndIOp::create(b, bits, integer((int64_t(1) << 52) - 1));
  Value fromOne = arith::OrIOp::create(b, fraction, integer(int64_t(1023) << 52));
  Real mantissa{&b, arith::BitcastOp::create(b, b.getF64Type(), fromOne)};
  Real exponent = biased - choose(isSubnormal, x.constant(1023 + 54), 1023.0);

  Condition isLarge = mantissa > std::numbers::sqrt2;
  mantissa = choose(isLarge, mantissa * 0.5, mantissa);
  exponent = choose(isLarge, exponent + 1.0, exponent);
  Real ratio = (mantissa - 1.0) / (mantissa + 1.0);
  Real ofMantissa = ratio * series(ratio * ratio, 12, [](int k) { return 2.0 / (2 * k + 1); });
  Real result = exponent * perOctave + ofMantissa * perUnit;
  result = choose(x > 0.0, choose(x < kInfinity, result, x), kNan);
  return choose(equal(x, 0.0), -kInfinity, result);
}

// Dividing by the rounded argument cancels the error of that rounding.
Real log1p(Real x) {
  Real sum = x + 1.0;
  return choose(equal(sum, 1.0) | equal(x, kInfinity), x, log(sum) * (x / (sum - 1.0)));
}

Real expm1(Real x) {
  Real nearZero = x * series(x, 16, [](int k) { return 1 / factorial(k + 1); });
  return choose(abs(x) < 0.5, nearZero, exp(x) - 1.0);
}

/// C's `fmod`, by long division of the significands. A GPU's own rounds the quotient, and so can be
/// off by more than the divisor.
Real remainder(Real x, Real y) {
  ImplicitLocOpBuilder &b = *x.builder;
  auto type = cast<FloatType>(x.value.getType());
  Type stored = b.getIntegerType(type.getWidth());
  int fractionBits = type.getFPMantissaWidth() - 1;
  auto integer = [&](int64_t value) -> Value { return arith::ConstantIntOp::create(b, value, 64); };
  // The biased exponent, which for a subnormal is that of the least normal, and the significand.
  auto split = [&](Real real) -> std::pair<Value, Value> {
    Value bits =
        convertScalarToDtype(b, b.getLoc(), arith::BitcastOp::create(b, stored, abs(real).value),
                             b.getI64Type(), /*isUnsignedCast=*/true);
    Value exponent = arith::MaxSIOp::create(
        b, arith::ShRUIOp::create(b, bits, integer(fractionBits)), integer(1));
    Value excess = arith::ShLIOp::create(b, arith::SubIOp::create(b, exponent, integer(1)),
                                         integer(fractionBits));
    return {exponent, arith::SubIOp::create(b, bits, excess)};
  };
  auto [exponentOfX, dividend] = split(x);
  auto [exponentOfY, significandOfY] = split(y);
  Value divisor = arith::MaxSIOp::create(b, significandOfY, integer(1));
  Value gap = arith::SubIOp::create(b, exponentOfX, exponentOfY), most = integer(62 - fractionBits);
  Value zero = integer(0), start = arith::RemUIOp::create(b, dividend, divisor);
  auto divide = [&](OpBuilder &, Location, Value done, ValueRange rest) {
    Value shift = arith::MinSIOp::create(b, arith::SubIOp::create(b, gap, done), most);
    Value shifted = arith::ShLIOp::create(b, rest[0], shift);
    scf::YieldOp::create(b, Value(arith::RemUIOp::create(b, shifted, divisor)));
  };
  Value rest = scf::ForOp::create(b, zero, gap, most, start, divide).getResult(0);

  Value octave = convertScalarToDtype(b, b.getLoc(),
                                      arith::ShLIOp::create(b, exponentOfY, integer(fractionBits)),
                                      stored, /*isUnsignedCast=*/true);
  // Joining the two factors first could give a subnormal, which a GPU may flush to zero.
  Real result = Real{&b, arith::SIToFPOp::create(b, type, rest)} * std::ldexp(1, -fractionBits);
  result = result * Real{&b, arith::BitcastOp::create(b, type, octave)};
  result = choose(abs(x) < abs(y), x, withSignOf(x, result));
  return choose((abs(x) < kInfinity) & (abs(y) > 0.0), result, kNan);
}

LogicalResult remainderOfHalves(arith::RemFOp op, PatternRewriter &rewriter) {
  if (!op.getType().isF16())
    return failure();
  ImplicitLocOpBuilder b(op.getLoc(), rewriter);
  auto widen = [&](Value half) { return Real{&b, arith::ExtFOp::create(b, b.getF32Type(), half)}; };
  Real x = widen(op.getLhs());
  rewriter.replaceOpWithNewOp<arith::TruncFOp>(op, op.getType(),
                                               remainder(x, widen(op.getRhs())).value);
  return success();
}

/// sin(x + quarterTurns * pi / 2).
Real sine(Real x, double quarterTurns) {
  auto [n, rest] = reduceAngle(x);
  Real square = rest * rest;
  Real sin = rest * series(square, 9, [](int k) { return alternating(k) / factorial(2 * k + 1); });
  Real cos = series(square, 10, [](int k) { return alternating(k) / factorial(2 * k); });
  Real turns = n + quarterTurns;
  Real quadrant = turns - floor(turns * 0.25) * 4.0;
  Real result = choose(equal(quadrant, 1.0) | equal(quadrant, 3.0), cos, sin);
  return choose(quadrant > 1.0, negate(result), result);
}

Real atan2(Real y, Real x) {
  Real rise = abs(y), run = abs(x);
  Condition isSteep = rise > run;
  Real slope = choose(isSteep, run, rise) / choose(isSteep, rise, run);
  slope = choose(equal(rise, run), choose(equal(run, 0.0), run, 1.0), slope);
  Real quarter = slope;
  for (int halvings = 0; halvings < 2; ++halvings)
    quarter = quarter / (sqrt(quarter * quarter + 1.0) + 1.0);
  Real angle = quarter * series(quarter * quarter, 12,
                                [](int k) { return 4 * alternating(k) / (2 * k + 1); });
  angle = choose(isSteep, kPi / 2 - angle, angle);
  return withSignOf(y, choose(hasSignBit(x), kPi - angle, angle));
}

Real otherLeg(Real x) {
  Real below = 1.0 - x;
  return sqrt(below * (x + 1.0));
}

/// e^|x| / 2, which is finite for a little longer than e^|x| is.
Real halfExp(Real x) {
  Real root = exp(abs(x) * 0.5);
  return root * 0.5 * root;
}

Real sinh(Real x) {
  Real grown = expm1(abs(x));
  Real small = (grown + grown / (grown + 1.0)) * 0.5;
  return withSignOf(x, choose(abs(x) > 20.0, halfExp(x), small));
}

Real cosh(Real x) {
  Real half = halfExp(x);
  return half + 0.25 / half;
}

Real tanh(Real x) {
  Real grown = expm1(atMost(abs(x), 20) * 2.0);
  return withSignOf(x, grown / (grown + 2.0));
}

Real asinh(Real x) {
  Real size = abs(x), square = x * x;
  Real small = log1p(size + square / (sqrt(square + 1.0) + 1.0));
  return withSignOf(x, choose(size > 1e8, log(size) + kLn2, small));
}

Real acosh(Real x) {
  Real excess = x - 1.0;
  Real small = log1p(excess + sqrt(excess * (excess + 2.0)));
  return choose(x < 1.0, kNan, choose(x > 1e8, log(x) + kLn2, small));
}

Real atanh(Real x) {
  Real size = abs(x), twice = size * 2.0;
  return withSignOf(x, log1p(twice / (1.0 - size)) * 0.5);
}

Real cbrt(Real x) {
  Real size = abs(x), guess = exp(log(size) / 3.0);
  Real refined = guess + (size / (guess * guess) - guess) / 3.0;
  return choose(equal(x, 0.0) | isInfinite(x), x, withSignOf(x, refined));
}

Real pow(Real x, Real y) {
  Real size = abs(x), half = y * 0.5;
  Real result = choose(equal(size, 1.0) & equal(y, y), 1.0, exp(y * log(size)));
  Condition isWhole = equal(floor(y), y);
  result = choose(isWhole & differ(floor(half), half), withSignOf(x, result), result);
  result = choose((x < 0.0) & (x > -kInfinity) & differ(floor(y), y), kNan, result);
  return choose(equal(y, 0.0) | equal(x, 1.0), 1.0, result);
}

/// erf(|x|) near zero and erfc(|x|) far from it, where each keeps its digits.
struct ErrorFunction {
  explicit ErrorFunction(Real x) : isNear(abs(x) < 2.0), near(x), far(x) {
    Real size = atMost(abs(x), 30), square = size * size;
    Real bell = exp(negate(square)) * std::numbers::inv_sqrtpi;
    near = bell * size * series(square, 32, [](int k) {
             return std::pow(2, 2 * k + 1) * factorial(k) / factorial(2 * k + 1);
           });
    Real continuedFraction = size;
    for (int k = 56; k > 0; --k)
      continuedFraction = size + k / 2.0 / continuedFraction;
    far = bell / continuedFraction;
  }

  Condition isNear;
  Real near, far;
};

Real erf(Real x) {
  ErrorFunction parts(x);
  return withSignOf(x, choose(parts.isNear, parts.near, 1.0 - parts.far));
}

Real erfc(Real x) {
  ErrorFunction parts(x);
  Real ofSize = choose(parts.isNear, 1.0 - parts.near, parts.far);
  return choose(x < 0.0, 2.0 - ofSize, ofSize);
}

Real round(Real x) {
  Real whole = floor(abs(x));
  return withSignOf(x, choose(abs(x) - whole < 0.5, whole, whole + 1.0));
}

enum class Widths { Both, OnlyDouble };

template <typename Op, typename Formula>
struct Expansion : OpRewritePattern<Op> {
  Expansion(MLIRContext *context, Formula formula, Widths widths)
      : OpRewritePattern<Op>(context), formula(formula), widths(widths) {}

  LogicalResult matchAndRewrite(Op op, PatternRewriter &rewriter) const override {
    ImplicitLocOpBuilder b(op.getLoc(), rewriter);
    Real x{&b, op->getOperand(0)};
    if (!x.isDouble() && (widths == Widths::OnlyDouble || !x.value.getType().isF32()))
      return failure();
    if constexpr (std::invocable<Formula, Real>)
      rewriter.replaceOp(op, formula(x).value);
    else
      rewriter.replaceOp(op, formula(x, Real{&b, op->getOperand(1)}).value);
    return success();
  }

  Formula formula;
  Widths widths;
};

template <typename Op, typename Formula>
void add(RewritePatternSet &patterns, Formula formula, Widths widths = Widths::Both) {
  patterns.add<Expansion<Op, Formula>>(patterns.getContext(), formula, widths);
}

LogicalResult splitSinCos(math::SincosOp op, PatternRewriter &rewriter) {
  Value sin = math::SinOp::create(rewriter, op.getLoc(), op.getOperand());
  rewriter.replaceOp(op, {sin, math::CosOp::create(rewriter, op.getLoc(), op.getOperand())});
  return success();
}

} // namespace

void populateFormulaPatterns(RewritePatternSet &patterns) {
  add<math::ExpOp>(patterns, expOfDouble, Widths::OnlyDouble);
  add<math::LogOp>(patterns, [](Real x) { return logOfDouble(x, kLn2, 1); }, Widths::OnlyDouble);
  add<math::Log2Op>(
      patterns, [](Real x) { return logOfDouble(x, 1, 1 / kLn2); }, Widths::OnlyDouble);
  add<math::TanhOp>(patterns, tanh, Widths::OnlyDouble);
  add<math::ErfOp>(patterns, erf, Widths::OnlyDouble);
  add<math::ErfcOp>(patterns, erfc, Widths::OnlyDouble);

  add<math::Exp2Op>(patterns, [](Real x) { return exp(x * kLn2); });
  add<math::ExpM1Op>(patterns, expm1);
  add<math::Log10Op>(patterns, [](Real x) { return log(x) * std::numbers::log10e; });
  add<math::Log1pOp>(patterns, log1p);
  add<math::PowFOp>(patterns, pow);
  add<math::CbrtOp>(patterns, cbrt);
  add<math::RsqrtOp>(patterns, [](Real x) { return 1.0 / sqrt(x); });

  add<math::SinOp>(patterns, [](Real x) { return sine(x, 0); });
  add<math::CosOp>(patterns, [](Real x) { return sine(x, 1); });
  add<math::TanOp>(patterns, [](Real x) {
    Real sin = sine(x, 0);
    return sin / sine(x, 1);
  });
  patterns.add(splitSinCos);
  add<math::Atan2Op>(patterns, atan2);
  add<math::AtanOp>(patterns, [](Real x) { return atan2(x, x.constant(1)); });
  add<math::AsinOp>(patterns, [](Real x) { return atan2(x, otherLeg(x)); });
  add<math::AcosOp>(patterns, [](Real x) { return atan2(otherLeg(x), x); });
  add<math::SinhOp>(patterns, sinh);
  add<math::CoshOp>(patterns, cosh);
  add<math::AsinhOp>(patterns, asinh);
  add<math::AcoshOp>(patterns, acosh);
  add<math::AtanhOp>(patterns, atanh);

  add<arith::RemFOp>(patterns, remainder);
  patterns.add(remainderOfHalves);
  add<math::RoundOp>(patterns, round);
  add<math::TruncOp>(patterns, [](Real x) { return withSignOf(x, floor(abs(x))); });
  add<math::IsNaNOp>(patterns, isNan);
  add<math::IsFiniteOp>(patterns, [](Real x) { return abs(x) < kInfinity; });
}

} // namespace passlens::codegen
