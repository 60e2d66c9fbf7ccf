// Splits a program into parts that can be compiled at the same time, each with the effort it needs.
#pragma once

#include "mlir/IR/BuiltinOps.h"
#include "mlir/IR/OwningOpRef.h"
#include "llvm/ADT/StringMap.h"

#include <vector>

namespace passlens::program {

struct Part {
  /// Its definitions, and a declaration of each symbol that they use from elsewhere.
  mlir::OwningOpRef<mlir::ModuleOp> module;
  bool optimize = false;
};

struct Definition {
  /// Unique, harmless to a linker, and not a name of the C library's.
  std::string linkName;
  bool usedByOtherParts = false;
};

struct Partition {
  std::vector<Part> parts;
  /// By name, all that the program defines and does not export.
  llvm::StringMap<Definition> definitions;
};

/// Moves the contents of `module` to one unoptimized part and at most `optimizedParts` others.
Partition partition(mlir::ModuleOp module, unsigned optimizedParts);

} // namespace passlens::program
