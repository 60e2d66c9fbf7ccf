#pragma once

#include "llvm/Support/Error.h"
#include "llvm/Support/MemoryBuffer.h"

namespace passlens {

/// Reads a module as `mlir-opt` does, except that text may be saved as any editor saves it.
llvm::Expected<std::unique_ptr<llvm::MemoryBuffer>> readInput(llvm::StringRef path);

} // namespace passlens
