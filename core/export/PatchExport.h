// Line diffs of steps, as `patch` takes them.
#pragma once

#include "core/export/Extract.h"

namespace passlens {

/// One patch from the base to the last step, for a file called `target`. Notes come first, where
/// `patch` passes over them. It is empty if the two have the same text.
llvm::Error exportPatch(const Extract &extract, llvm::StringRef target, llvm::raw_ostream &out);

/// A patch for each step that changes the text. In their order, they do what the one patch does.
llvm::Error exportPatchSeries(const Extract &extract, llvm::StringRef folder);

} // namespace passlens
