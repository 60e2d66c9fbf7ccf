#pragma once

#include "mlir/IR/Location.h"
#include "llvm/Support/FormatVariadic.h"

namespace passlens::util {

/// `file:line:column: `, to put before a program's message. Empty if the location is unknown.
inline std::string messagePrefix(mlir::Location loc) {
  auto place = loc->findInstanceOf<mlir::FileLineColRange>();
  if (!place)
    return "";
  return llvm::formatv("{0}:{1}:{2}: ", place.getFilename().getValue(), place.getStartLine(),
                       place.getStartColumn());
}

} // namespace passlens::util
