#include "core/support/Errors.h"

#include "core/support/Text.h"

namespace passlens {

char Failure::ID; // NOLINT(readability-identifier-naming)

int reportError(llvm::StringRef program, llvm::Error error) {
  int status = error.isA<Failure>() ? exitFailure : exitUsage;
  std::string message = terminalSafe(llvm::toString(std::move(error)));
  llvm::outs().flush();
  llvm::errs() << program << ": error: " << llvm::StringRef(message).rtrim('\n') << '\n';
  return status;
}

} // namespace passlens
