// Decides which elements of a dispatch's result are at fault.
#pragma once

#include "core/runtime/values/Tensor.h"
#include "core/runtime/verify/Verification.h"

#include "llvm/ADT/STLFunctionalExtras.h"

namespace passlens::runtime {

struct Culprits {
  size_t count = 0, first = 0;
  /// How far the first could have been off.
  double tolerance = 0;
};

/// The elements of `actual` that are too far from `expected`. `precision` is the coarsest type that
/// they were computed in. `reroundings` are what the reference gives if it rounds in other
/// directions, which shows how much rounding can move each element.
Culprits findMismatches(const TensorView &actual, const TensorView &expected,
                        llvm::ArrayRef<TensorView> reroundings, const ElementType &precision,
                        const VerifyOptions &options);

/// The elements for which `test`, given the index and the value of each part, holds.
Culprits findNumbers(const TensorView &tensor,
                     llvm::function_ref<bool(double value, size_t index, unsigned part)> test);

} // namespace passlens::runtime
