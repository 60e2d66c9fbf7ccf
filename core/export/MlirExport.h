#pragma once

#include "core/trace/Trace.h"

namespace passlens {

/// `003-cse.mlir`. Whatever the pass is called, this is a plain file name.
std::string exportName(const Step &step);

/// Writes each step to `folder`, which is made if need be, under its exportName().
llvm::Error exportFolder(StepRange steps, llvm::StringRef folder,
                         llvm::ArrayRef<std::string> inputs);

} // namespace passlens
