#pragma once

#include "llvm/ADT/ArrayRef.h"

#include <string>

namespace passlens {

/// A command as it may be stored and shared: `env TOKEN=... tool -o x`, without the values of the
/// environment variables that it sets.
std::string describeCommand(llvm::ArrayRef<std::string> words);

} // namespace passlens
