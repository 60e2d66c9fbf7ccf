#pragma once

#include "llvm/ADT/StringRef.h"

namespace passlens::rt {

/// Marks the function that must run before any other.
inline constexpr llvm::StringLiteral initializerAttr = "abi.initializer";

/// Whether a lowering may yet declare a function of this name, meaning the C library's or the
/// runtime's. A program must not define one.
bool isReservedName(llvm::StringRef name);

} // namespace passlens::rt
