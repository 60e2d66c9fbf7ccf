#pragma once

#include "core/runtime/values/Tensor.h"

namespace passlens::runtime {

/// As in NumPy's `isclose`. It applies to floats and complex numbers; integers must be equal.
struct Tolerance {
  double absolute = 0;
  double relative = 0;
};

/// Describes the first element that differs and counts the rest, or gives nothing if none does.
/// NaN matches NaN, and the two zeros match.
std::optional<std::string> findDifference(const TensorView &actual, const TensorView &expected,
                                          Tolerance tolerance = {});

/// The same for integers that should all be zero, or all be something else.
std::optional<std::string> findWrongTruth(const TensorView &actual, bool expected);

} // namespace passlens::runtime
