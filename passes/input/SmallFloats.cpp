#include "passes/input/SmallFloats.h"

#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/Arith/Utils/Utils.h"
#include "mlir/IR/TypeUtilities.h"

using namespace mlir;

namespace passlens::input {
namespace {

using Compare = arith::CmpIPredicate;

int64_t bitsOf(const APFloat &value) { return value.bitcastToAPInt().getZExtValue(); }

/// The layout of a float with a sign, an exponent and a fraction.
struct Format {
  explicit Format(Type type)
      : semantics(cast<FloatType>(getElementTypeOrSelf(type)).getFloatSemantics()) {}

  int64_t powerOfTwo(int exponent) const {
    return bitsOf(scalbn(APFloat::getOne(semantics), exponent, APFloat::rmNearestTiesToEven));
  }

  const llvm::fltSemantics &semantics;
  int width = APFloat::semanticsSizeInBits(semantics);
  int fractionBits = APFloat::semanticsPrecision(semantics) - 1;
  int leastExponent = APFloat::semanticsMinExponent(semantics);
  int64_t magnitudeMask = llvm::maxIntN(width);
  int64_t largest = bitsOf(APFloat::getLargest(semantics));
  bool hasInfinity = APFloat::semanticsHasInf(semantics);
  bool hasNan = APFloat::semanticsHasNaN(semantics);
  int64_t nan = hasNan ? bitsOf(APFloat::getNaN(semantics)) : largest;
  int64_t overflow = hasInfinity ? bitsOf(APFloat::getInf(semantics)) : nan;
  /// The FNUZ formats spell NaN as others spell -0.
  bool hasNegativeZero = nan - 1 != magnitudeMask;
};

/// Arithmetic on the bits of a wide float.
class Bits {
public:
  Bits(ImplicitLocOpBuilder &builder, Type real)
      : builder(builder), real(real),
        type(withElement(real, builder.getIntegerType(Format(real).width))) {}

  Value constant(int64_t value) const {
    return createScalarOrSplatConstant(builder, builder.getLoc(), type, value);
  }
  template <typename Op>
  Value apply(Value left, int64_t right) const {
    return Op::create(builder, left, constant(right));
  }
  Value is(Value left, Compare how, int64_t right) const {
    return arith::CmpIOp::create(builder, how, left, constant(right));
  }
  Value unless(Value condition, int64_t then, Value otherwise) const {
    return arith::SelectOp::create(builder, condition, constant(then), otherwise);
  }
  Value of(Value value) const { return arith::BitcastOp::create(builder, type, value); }
  Value asFloat(Value bits) const { return arith::BitcastOp::create(builder, real, bits); }

  ImplicitLocOpBuilder &builder;
  Type real, type;
};

/// What to add to a normal number's bits, once its fraction is as long as the wide one.
int64_t exponentGap(const Format &narrow, const Format &wide) {
  return int64_t{narrow.leastExponent - wide.leastExponent} << wide.fractionBits;
}

/// The wide number whose last bit is worth the narrow format's least subnormal.
int64_t subnormalScale(const Format &narrow, const Format &wide) {
  return wide.powerOfTwo(narrow.leastExponent - narrow.fractionBits + wide.fractionBits);
}

} // namespace

bool isSmallFloat(Type type) {
  auto element = dyn_cast<FloatType>(getElementTypeOrSelf(type));
  return element && element.getWidth() <= 8;
}

Type withElement(Type shaped, Type element) {
  auto vector = dyn_cast<VectorType>(shaped);
  return vector ? vector.clone(element) : element;
}

Value decodeSmallFloat(ImplicitLocOpBuilder &b, Value small) {
  Bits bits(b, withElement(small.getType(), b.getF32Type()));
  Format narrow(small.getType()), wide(bits.real);
  Value code = arith::ExtUIOp::create(
      b, bits.type,
      arith::BitcastOp::create(b, withElement(bits.type, b.getIntegerType(narrow.width)), small));
  if (!APFloat::semanticsHasSignedRepr(narrow.semantics)) {
    // f8E8M0FNU is the exponent of an f32, but for its least value, which is subnormal there.
    Value result = bits.apply<arith::ShLIOp>(code, wide.fractionBits);
    result =
        bits.unless(bits.is(code, Compare::eq, 0), wide.powerOfTwo(narrow.leastExponent), result);
    return bits.asFloat(bits.unless(bits.is(code, Compare::eq, narrow.nan), wide.nan, result));
  }
  Value magnitude = bits.apply<arith::AndIOp>(code, narrow.magnitudeMask);
  Value normal = bits.apply<arith::AddIOp>(
      bits.apply<arith::ShLIOp>(magnitude, wide.fractionBits - narrow.fractionBits),
      exponentGap(narrow, wide));
  Value leastSubnormal =
      bits.asFloat(bits.constant(wide.powerOfTwo(narrow.leastExponent - narrow.fractionBits)));
  Value subnormal = bits.of(
      arith::MulFOp::create(b, arith::SIToFPOp::create(b, bits.real, magnitude), leastSubnormal));
  Value result = arith::SelectOp::create(
      b, bits.is(magnitude, Compare::ult, 1 << narrow.fractionBits), subnormal, normal);
  if (narrow.hasNan)
    result = bits.unless(narrow.hasNegativeZero ? bits.is(magnitude, Compare::ugt, narrow.largest)
                                                : bits.is(code, Compare::eq, narrow.nan),
                         wide.nan, result);
  if (narrow.hasInfinity)
    result = bits.unless(bits.is(magnitude, Compare::eq, narrow.overflow), wide.overflow, result);
  Value sign =
      bits.apply<arith::ShLIOp>(bits.apply<arith::ShRUIOp>(code, narrow.width - 1), wide.width - 1);
  return bits.asFloat(arith::OrIOp::create(b, result, sign));
}

Value encodeSmallFloat(ImplicitLocOpBuilder &b, Value value, Type small) {
  Bits bits(b, value.getType());
  Format narrow(small), wide(bits.real);
  Value all = bits.of(value);
  Value magnitude = bits.apply<arith::AndIOp>(all, wide.magnitudeMask);
  int dropped = wide.fractionBits - narrow.fractionBits;
  Value isOdd = bits.apply<arith::AndIOp>(bits.apply<arith::ShRUIOp>(magnitude, dropped), 1);
  Value normal = bits.apply<arith::ShRUIOp>(
      bits.apply<arith::AddIOp>(arith::AddIOp::create(b, magnitude, isOdd),
                                llvm::maxIntN(dropped) - exponentGap(narrow, wide)),
      dropped);
  // The hardware rounds a subnormal for us, as it aligns the two terms of this sum.
  int64_t scale = subnormalScale(narrow, wide);
  Value subnormal =
      bits.apply<arith::SubIOp>(bits.of(arith::AddFOp::create(b, bits.asFloat(magnitude),
                                                              bits.asFloat(bits.constant(scale)))),
                                scale);
  Value code = arith::SelectOp::create(
      b, bits.is(magnitude, Compare::ult, wide.powerOfTwo(narrow.leastExponent)), subnormal,
      normal);
  code = bits.unless(bits.is(code, Compare::ugt, narrow.largest), narrow.overflow, code);
  code = bits.unless(bits.is(magnitude, Compare::ugt, wide.overflow), narrow.nan, code);
  Value sign =
      bits.apply<arith::ShLIOp>(bits.apply<arith::ShRUIOp>(all, wide.width - 1), narrow.width - 1);
  if (!narrow.hasNegativeZero)
    sign = bits.unless(bits.is(code, Compare::eq, 0), 0, sign);
  Value stored = arith::TruncIOp::create(b, withElement(small, b.getIntegerType(narrow.width)),
                                         arith::OrIOp::create(b, code, sign));
  return arith::BitcastOp::create(b, small, stored);
}

} // namespace passlens::input
