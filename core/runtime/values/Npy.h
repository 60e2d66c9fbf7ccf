// NumPy's .npy format, versions 1 to 3.
#pragma once

#include "core/runtime/values/Tensor.h"

#include "llvm/Support/raw_ostream.h"

namespace passlens::runtime {

/// Reads the array at the start of `bytes`, and leaves what follows it there.
///
/// NumPy lacks types such as bf16 and i4. If `wanted` is one, the array may hold its raw bits, or
/// exactly representable values of the wider type that writeNpy() would use.
llvm::Expected<Tensor> readNpy(llvm::StringRef &bytes, const ElementType &wanted);

llvm::Error writeNpy(const Tensor &tensor, llvm::raw_ostream &stream);

} // namespace passlens::runtime
