#pragma once

#include "llvm/ADT/ArrayRef.h"
#include "llvm/Support/Error.h"

#include <string>

namespace mlir {
class DialectRegistry;
} // namespace mlir

namespace passlens::recorder {

/// Loads what `--load-dialect-plugin` and `--load-pass-plugin` name.
llvm::Error loadPlugins(llvm::ArrayRef<std::string> dialectPlugins,
                        llvm::ArrayRef<std::string> passPlugins, mlir::DialectRegistry &registry);

} // namespace passlens::recorder
