// The values of --input, --expected and --output, which are spelled as for iree-run-module.
#pragma once

#include "core/runtime/RunOptions.h"
#include "core/runtime/values/Tensor.h"

namespace passlens::runtime {

/// One tensor for each of the function's arguments. With `fillWithRandom`, `inputs` may be too few.
llvm::Expected<std::vector<Tensor>>
readInputs(const Signature &function, llvm::ArrayRef<std::string> inputs, bool fillWithRandom);

/// What the first of `results` should be. `(ignored)` gives nothing. A wrong type is not an error.
llvm::Expected<std::vector<std::optional<Tensor>>>
readExpected(llvm::ArrayRef<ValueType> results, llvm::ArrayRef<std::string> expected);

/// Whether this value of --output leaves its result to be printed.
inline bool printsResult(llvm::StringRef output) { return output == "-"; }

/// Fails unless each output is well spelled, and would replace neither the file `program`, nor
/// another that is read, nor another output.
llvm::Error checkOutputs(const RunOptions &options, llvm::StringRef program);

llvm::Error writeOutputs(llvm::ArrayRef<std::string> outputs, llvm::ArrayRef<Tensor> results);

} // namespace passlens::runtime
