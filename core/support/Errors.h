#pragma once

#include "llvm/Support/Error.h"
#include "llvm/Support/FormatVariadic.h"

#include <string>

namespace passlens {

constexpr int exitSuccess = 0;
/// The user's pipeline, program or check failed.
constexpr int exitFailure = 1;
/// Bad usage or unreadable input.
constexpr int exitUsage = 2;

/// An error that ends a command with `exitFailure`. Any other error ends it with `exitUsage`.
class Failure : public llvm::ErrorInfo<Failure, llvm::StringError> {
public:
  explicit Failure(const llvm::Twine &message)
      : ErrorInfo(message, llvm::inconvertibleErrorCode()) {}

  static char ID; // NOLINT(readability-identifier-naming): ErrorInfo looks for this name.
};

/// Both take llvm::formatv's arguments.
template <typename... Args>
llvm::Error makeError(const char *format, Args &&...args) {
  return llvm::createStringError(llvm::formatv(format, std::forward<Args>(args)...).str());
}
template <typename... Args>
llvm::Error makeFailure(const char *format, Args &&...args) {
  return llvm::make_error<Failure>(llvm::formatv(format, std::forward<Args>(args)...).str());
}

/// Prints `PROGRAM: error: MESSAGE` to stderr, safely for a terminal. Gives the exit status.
int reportError(llvm::StringRef program, llvm::Error error);

} // namespace passlens
