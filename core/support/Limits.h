// The limits on input. docs/limits.md states them for users.
#pragma once

#include "llvm/ADT/StringRef.h"
#include "llvm/Support/Error.h"

#include <cstdint>

namespace passlens::limits {

constexpr uint64_t kMiB = 1 << 20, kGiB = 1 << 30;

/// MLIR's parser, printer and walks recurse, and this much fits a thread's stack.
constexpr size_t kNesting = 2000;
constexpr uint64_t kLineBytes = 4 * kGiB;
/// One step, with its large constants.
constexpr uint64_t kStepBytes = 32 * kGiB;
/// Compressed data may grow by more than the ratio only up to the size.
constexpr uint64_t kUnpackedBytes = 256 * kMiB, kUnpackedRatio = 200;
constexpr size_t kGraphNodes = 100'000, kGraphEdges = 500'000;
constexpr uint64_t kTensorBytes = 64 * kGiB;

/// Whether a small file stands for far more than any real one does.
constexpr bool isBomb(uint64_t packedBytes, uint64_t unpackedBytes) {
  return unpackedBytes > kUnpackedBytes && unpackedBytes / kUnpackedRatio > packedBytes;
}

/// Fails if the regions, attributes or types of a module's text nest too deeply to give it to MLIR.
llvm::Error checkNesting(llvm::StringRef name, llvm::StringRef module);

/// From now on, running out of memory or threads ends the process with a message and `exitUsage`.
void reportExhaustion(const char *program);

} // namespace passlens::limits
