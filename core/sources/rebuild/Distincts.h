// Each dump numbers its `distinct[N]` attributes from 0, so the numbers of two dumps do not mix.
#pragma once

#include "llvm/ADT/StringRef.h"

#include <string>

namespace passlens::logs {

/// Gives the distinct attributes of `dump` the numbers that the same ops have for them in `old`,
/// the text that it replaces. New ones get numbers that no printer reaches. Neither text may use
/// aliases.
std::string renumberDistincts(llvm::StringRef dump, llvm::StringRef old);

} // namespace passlens::logs
