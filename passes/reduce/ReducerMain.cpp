#include "passes/reduce/ReducerMain.h"

#include "core/support/Errors.h"
#include "core/support/Files.h"
#include "passes/recorder/Plugins.h"
#include "passes/reduce/Reducer.h"

#include "llvm/Support/Process.h"

#include <fcntl.h>
#include <unistd.h>

namespace passlens::reduce {
namespace {

llvm::Error serve(mlir::DialectRegistry &registry) {
  // What a plugin or a dialect prints must not get among the reports.
  llvm::raw_fd_ostream reports(fcntl(STDOUT_FILENO, F_DUPFD_CLOEXEC, 0), /*shouldClose=*/true);
  dup2(STDERR_FILENO, STDOUT_FILENO);
  std::optional<ReductionJob> job;
  if (std::optional<std::string> input = llvm::expectedToOptional(readFile("-")))
    job = decodeJob(*input);
  if (!job)
    return makeError("{0} is only for passlens to give", reducerFlag);
  if (llvm::Error error = recorder::loadPlugins(job->dialectPlugins, job->passPlugins, registry))
    return error;
  return reduceModule(*job, registry, reports);
}

} // namespace

int reducerMain(mlir::DialectRegistry &registry) {
  llvm::sys::Process::PreventCoreFiles();
  llvm::Error error = serve(registry);
  return error ? reportError("passlens-opt", std::move(error)) : exitSuccess;
}

} // namespace passlens::reduce
