#include "core/runtime/verify/Judge.h"

#include "llvm/ADT/APFloat.h"

#include <cmath>
#include <cstring>

namespace passlens::runtime {

namespace {

/// How far an implementation of a function such as `exp` may stray, relative to its result.
double relativeSlack(const ElementType &type) {
  if (type.isInteger())
    return 0;
  int digits = static_cast<int>(llvm::APFloat::semanticsPrecision(*type.semantics));
  if (digits >= std::numeric_limits<double>::digits)
    return 1e-12;
  if (digits >= std::numeric_limits<float>::digits)
    return 1e-5;
  return std::min(std::ldexp(4.0, 1 - digits), 0.25);
}

/// Near zero an error is measured against the other elements. The cap keeps a few huge ones, such
/// as a mask's, from excusing the rest.
double typicalSize(const TensorView &tensor) {
  double sum = 0;
  size_t size = tensor.size();
  for (size_t index = 0; index < size; ++index)
    sum += std::fmin(std::abs(tensor.number(index)), 1);
  return sum / static_cast<double>(size);
}

bool isSame(double a, double b) { return a == b || (std::isnan(a) && std::isnan(b)); }

struct Slack {
  double absolute = 0, relative = 0;
  /// How many times the spread of the reroundings is added.
  double spreads = 0;
};

Slack slackFor(const TensorView &expected, const ElementType &precision,
               const VerifyOptions &options) {
  if (options.atol || options.rtol)
    return {options.atol.value_or(0), options.rtol.value_or(0)};
  if (expected.element.isInteger())
    return {.spreads = 1};
  double relative = std::max(relativeSlack(precision), relativeSlack(expected.element));
  // A GPU may flush subnormal numbers to zero.
  double flushed =
      std::ldexp(1.0, llvm::APFloat::semanticsMinExponent(*expected.element.semantics));
  return {relative * typicalSize(expected) + flushed, relative, 2};
}

} // namespace

Culprits findMismatches(const TensorView &actual, const TensorView &expected,
                        llvm::ArrayRef<TensorView> reroundings, const ElementType &precision,
                        const VerifyOptions &options) {
  size_t bytes = actual.size() * actual.element.storageBytes();
  if (bytes == 0 || std::memcmp(actual.data, expected.data, bytes) == 0)
    return {};
  Slack slack = slackFor(expected, precision, options);
  std::optional<double> firstTolerance;
  Culprits culprits = findNumbers(actual, [&](double value, size_t index, unsigned part) {
    double wanted = expected.number(index, part), least = wanted, most = wanted;
    if (actual.element.isInteger() ? actual.bits(index) == expected.bits(index)
                                   : isSame(value, wanted))
      return false;
    for (const TensorView &other : slack.spreads > 0 ? reroundings : reroundings.take_front(0)) {
      double rerounded = other.number(index, part);
      if (std::isfinite(rerounded) && std::isfinite(wanted)) {
        least = std::min(least, rerounded);
        most = std::max(most, rerounded);
      } else if (isSame(value, rerounded)) {
        return false;
      }
    }
    double tolerance = std::isfinite(wanted) ? slack.absolute + slack.relative * std::abs(wanted) +
                                                   slack.spreads * (most - least)
                                             : 0;
    if (tolerance > 0 && std::abs(value - wanted) <= tolerance)
      return false;
    firstTolerance = firstTolerance.value_or(tolerance);
    return true;
  });
  culprits.tolerance = firstTolerance.value_or(0);
  return culprits;
}

Culprits findNumbers(const TensorView &tensor,
                     llvm::function_ref<bool(double value, size_t index, unsigned part)> test) {
  Culprits culprits;
  for (size_t index = 0, size = tensor.size(); index < size; ++index) {
    auto holds = [&](unsigned part) { return test(tensor.number(index, part), index, part); };
    if ((holds(0) || (tensor.partCount() == 2 && holds(1))) && culprits.count++ == 0)
      culprits.first = index;
  }
  return culprits;
}

} // namespace passlens::runtime
