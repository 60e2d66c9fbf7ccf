// A folder of dumps: `--mlir-print-ir-tree-dir`'s, or one module for each phase.
#pragma once

#include "core/sources/log/Scanner.h"

namespace passlens::logs {

/// Copies the files to `copy`, which `scanner` reads, one by one. `report` is given the share that
/// is done, and ends the reading by returning false.
llvm::Error readFolder(llvm::StringRef path, MappedFile &copy, Scanner &scanner,
                       llvm::function_ref<bool(double)> report);

} // namespace passlens::logs
