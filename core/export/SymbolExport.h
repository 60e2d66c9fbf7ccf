#pragma once

#include "core/trace/Snapshot.h"

namespace passlens {

/// Prints the ops that a user's `main` or `@exe::@main` means, after the aliases that they use.
llvm::Error printSymbol(const Snapshot &snapshot, llvm::StringRef symbol, llvm::raw_ostream &out);

} // namespace passlens
