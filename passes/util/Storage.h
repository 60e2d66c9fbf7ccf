// How tensors lie in memory: dense and row-major, with no packing of narrow elements.
#pragma once

#include "mlir/IR/Types.h"

#include <cstdint>

namespace passlens::util {

/// Whether a buffer can hold this element: an integer, index, float or complex number.
bool isStorable(mlir::Type element);

/// The bytes that one storable element takes. It is the next power of two, so i1 takes one byte.
int64_t storageBytes(mlir::Type element);

} // namespace passlens::util
