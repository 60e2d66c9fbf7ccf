// How tensors lie in memory: dense and row-major, with no packing of narrow elements.
#pragma once

#include "mlir/IR/BuiltinAttributeInterfaces.h"
#include "mlir/IR/Types.h"

#include <cstdint>
#include <vector>

namespace passlens::util {

/// Whether a buffer can hold this element: an integer, index, float or complex number.
bool isStorable(mlir::Type element);

/// The bytes that one storable element takes. It is the next power of two, so i1 takes one byte.
int64_t storageBytes(mlir::Type element);

/// The bytes of a dense or sparse constant, as a buffer holds them.
std::vector<uint8_t> storedBytes(mlir::ElementsAttr elements);

} // namespace passlens::util
