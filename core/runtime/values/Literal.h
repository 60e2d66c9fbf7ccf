// Values as people type them, and made-up ones.
#pragma once

#include "core/runtime/values/Tensor.h"

namespace passlens::runtime {

/// Reads numbers separated by commas, spaces or brackets: one for each element, one for all of
/// them, or none for zeros. A complex number is its two parts.
llvm::Expected<Tensor> parseElements(llvm::StringRef text, const ElementType &element, Shape shape);

/// Floats from -1 to 1, or integers from 1 to 9, which suit divisors and indices alike. They depend
/// only on the seed.
llvm::Expected<Tensor> randomTensor(const ElementType &element, Shape shape, uint32_t seed);

} // namespace passlens::runtime
