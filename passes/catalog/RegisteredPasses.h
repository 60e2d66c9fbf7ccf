// What MLIR's registry knows about passes, which is all that is known of a plugin's.
#pragma once

#include "mlir/Pass/PassManager.h"
#include "llvm/Support/Error.h"

namespace passlens::inspection {

/// Of passes and of pipelines, sorted.
std::vector<std::string> listRegisteredArguments();

/// Holds the one pass with its default options, or none if `argument` names no single pass.
mlir::OpPassManager instantiate(llvm::StringRef argument);

/// Writes a line of JSON for each. Those that are not in the sorted `builtIn` are a plugin's.
llvm::Error describePasses(llvm::ArrayRef<std::string> builtIn, llvm::raw_ostream &out);

} // namespace passlens::inspection
