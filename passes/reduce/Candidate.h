// A module on its way to being small: how it is measured, written and read.
#pragma once

#include "mlir/IR/Operation.h"
#include "mlir/IR/OwningOpRef.h"

#include <compare>
#include <set>

namespace passlens::reduce {

/// Each edit that is kept lowers this, so the search ends.
struct Size {
  /// Branch targets, and ops but for constants, stand-ins and terminators.
  uint64_t weight = 0;
  /// Without the top one.
  uint64_t ops = 0;
  uint64_t bytes = 0;

  auto operator<=>(const Size &) const = default;
};
Size measure(mlir::Operation *module, uint64_t bytes);

struct Printing {
  bool isGeneric = false, hasLocations = false;
};
std::string print(mlir::Operation *module, Printing printing);

/// Takes text or bytecode. Gives null after an error, which goes to the context's handlers.
mlir::OwningOpRef<mlir::Operation *> parse(llvm::StringRef content, llvm::StringRef name,
                                           mlir::MLIRContext &context);

} // namespace passlens::reduce
