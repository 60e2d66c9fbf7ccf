#pragma once

#include "llvm/ADT/ArrayRef.h"

#include <cstdint>

namespace passlens::runtime {

/// Copies an array of `shape` from one layout to another. Strides count elements.
void copyStrided(const void *source, llvm::ArrayRef<int64_t> sourceStrides, void *target,
                 llvm::ArrayRef<int64_t> targetStrides, llvm::ArrayRef<int64_t> shape,
                 int64_t elementBytes);

} // namespace passlens::runtime
