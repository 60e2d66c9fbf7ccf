// The files that go with a fault.
#pragma once

#include "core/runtime/values/Tensor.h"
#include "core/runtime/verify/Verification.h"

namespace passlens::runtime {

/// The start of a line, counted from 1, of a regular file. Empty if there is none.
std::string quoteLine(llvm::StringRef file, uint32_t line);

/// Writes `.npy` files into a folder that it makes in `parent`, and gives that folder. It never
/// uses one that exists.
llvm::Expected<std::string> saveEvidence(llvm::StringRef parent, llvm::StringRef dispatch,
                                         llvm::ArrayRef<TensorView> inputs,
                                         const TensorView &actual, const TensorView &expected);

} // namespace passlens::runtime
