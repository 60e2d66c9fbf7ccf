// What a worker prints to stderr as it dies, when it can no longer use its socket safely. Each of
// these starts a line, as does `stoppedInPrefix`.
#pragma once

#include "llvm/ADT/StringRef.h"

namespace passlens {

/// Followed by an address in hexadecimal, a space and the file that it is an address of, which is
/// empty for passlens-opt itself. The innermost frame comes first.
constexpr llvm::StringLiteral framePrefix = "passlens-opt: frame ";
constexpr llvm::StringLiteral stackOverflowLine = "passlens-opt: the stack overflowed";
/// Followed by the bytes that were allowed.
constexpr llvm::StringLiteral outOfMemoryPrefix = "passlens-opt: over the memory limit of ";

/// The only argument of a `passlens-opt` that reads frames, without their prefix, from stdin, and
/// prints them for people.
constexpr llvm::StringLiteral symbolizeFlag = "--symbolize-frames";

} // namespace passlens
