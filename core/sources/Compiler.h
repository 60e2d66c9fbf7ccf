// Runs somebody else's compiler so that it prints its dumps.
#pragma once

#include "core/support/Process.h"

namespace passlens::logs {

/// `command` with the flags or the environment that make its tool dump each pass. A command that
/// has dump flags of its own stays as it is.
std::vector<std::string> withDumpFlags(std::vector<std::string> command);

/// Its stderr is captured. It shares our stdin, unless that is a terminal.
llvm::Expected<std::unique_ptr<ChildProcess>> startCompiler(llvm::ArrayRef<std::string> command,
                                                            Stream output);

} // namespace passlens::logs
