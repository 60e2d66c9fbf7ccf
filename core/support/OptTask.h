// Has passlens-opt do a task that needs MLIR, and reads its answers as they come.
#pragma once

#include "core/support/Process.h"

#include "llvm/ADT/STLFunctionalExtras.h"

namespace passlens {

struct OptTaskEnd {
  ExitStatus status;
  /// Unless it succeeded: its own error message, or else how it ended and what it last printed.
  std::string problem;

  /// Success, or `problem` as an error that leads to the exit status which the task had.
  llvm::Error error() const;
};

/// `onOutput` is called several times a second, and erases from `pending` what it has taken. A stop
/// request kills the process. Fails only if it cannot start.
llvm::Expected<OptTaskEnd> runOptTask(llvm::ArrayRef<std::string> arguments, llvm::StringRef input,
                                      llvm::function_ref<void(std::string &pending)> onOutput,
                                      const std::stop_token &stop);

} // namespace passlens
