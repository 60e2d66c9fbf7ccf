// Decides which edits to try, and in which order.
#pragma once

#include "passes/reduce/Edits.h"

namespace passlens::reduce {

using Edit = llvm::function_ref<void(Picker &)>;

/// The module that is being made smaller.
class Subject {
public:
  virtual ~Subject() = default;
  virtual mlir::Operation *root() = 0;
  /// Keeps `edit` of the things in `range` if the failure stays, and says whether it did.
  virtual bool attempt(llvm::StringRef activity, Edit edit, Picker range) = 0;
  /// True ends the search.
  virtual bool isOver() const = 0;
};

/// Goes on until no edit of a single thing can be kept.
void search(Subject &subject);

} // namespace passlens::reduce
