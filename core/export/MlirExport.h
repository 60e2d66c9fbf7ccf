#pragma once

#include "core/export/Extract.h"

namespace passlens {

/// `003-cse.mlir`. Whatever the pass is called, this is a plain file name.
std::string exportName(const Step &step, llvm::StringRef extension = ".mlir");

/// The step's IR, then its notes as comments, so that lines keep their numbers.
llvm::Error exportModule(const Extract &extract, const Step &step, llvm::raw_ostream &out);

/// Has `print` write a file for each of `steps`, under its exportName(). `folder` is made if need
/// be.
llvm::Error exportFolder(const Extract &extract, StepRange steps, llvm::StringRef folder,
                         llvm::StringRef extension,
                         llvm::function_ref<llvm::Error(const Step &, llvm::raw_ostream &)> print);

} // namespace passlens
