// Tells IR from other text, and says what to do about a file that has none.
#pragma once

#include "llvm/Support/Error.h"

namespace passlens {

/// Whether text without dump headers is meant as a module, be it valid or not.
bool looksLikeModule(llvm::StringRef text);

/// Shows what the file holds instead, and how to capture a log.
llvm::Error explainMissingIr(llvm::StringRef name, llvm::StringRef text);

} // namespace passlens
