#include "passes/recorder/WorkerMain.h"

#include "core/support/Errors.h"
#include "core/support/Process.h"
#include "core/worker/Channel.h"
#include "passes/recorder/Confinement.h"
#include "passes/recorder/Crashes.h"
#include "passes/recorder/MemoryWatch.h"
#include "passes/recorder/Plugins.h"
#include "passes/recorder/RewriteWatcher.h"
#include "passes/recorder/Stepper.h"

#include "llvm/Support/MemoryBuffer.h"
#include "llvm/Support/Process.h"

#include <cstdio>
#include <fcntl.h>

namespace passlens::recorder {
namespace {

/// The resources of bytecode are used where they lie, so it must be aligned as any of them asks.
constexpr llvm::Align inputAlignment = llvm::Align::Constant<4096>();

template <typename Body>
std::optional<Body> expect(Channel &channel) {
  std::optional<Message> message = channel.receive();
  Body *body = message ? std::get_if<Body>(&*message) : nullptr;
  return body ? std::optional(std::move(*body)) : std::nullopt;
}

/// Returns only if the job is refused.
llvm::Error serve(const Job &job, mlir::DialectRegistry &registry, Channel &channel) {
  MemoryWatch memory(job.memoryLimit);
  if (llvm::Error error = loadPlugins(job.dialectPlugins, job.passPlugins, registry))
    return error;
  if (job.isConfined)
    if (llvm::Error error = confineProcess())
      return error;
  auto pipeline = splitPipeline(job.pipeline, job.devices);
  if (!pipeline)
    return pipeline.takeError();
  auto input = llvm::MemoryBuffer::getOpenFile(STDIN_FILENO, job.name, /*FileSize=*/-1,
                                               /*RequiresNullTerminator=*/true,
                                               /*IsVolatile=*/false, inputAlignment);
  if (!input)
    return llvm::errorCodeToError(input.getError());

  Stepper stepper(registry, std::move(*input), std::move(*pipeline),
                  [&](const Diagnostic &diagnostic) { channel.send(diagnostic); });
  RewriteWatcher watcher(job, channel);
  if (job.moments)
    stepper.watchPass = [&](mlir::Operation *module) { watcher.watch(module); };
  channel.send(Plan{stepper.plan()});
  while (!stepper.finished() && expect<NextStep>(channel)) {
    memory.setActive(true);
    Message event = stepper.step();
    memory.setActive(false);
    // What the pass printed belongs to its step.
    llvm::outs().flush();
    std::fflush(nullptr);
    channel.send(event);
  }
  // Taking a large module apart takes long, and a broken one may not survive it.
  _exit(exitSuccess);
}

} // namespace

void workerMain(mlir::DialectRegistry &registry) {
  llvm::sys::Process::PreventCoreFiles();
  installCrashHandlers();
  // Our death closes the socket only if no program that a pass starts has it too.
  fcntl(ChildProcess::passedDescriptor, F_SETFD, FD_CLOEXEC);
  Channel channel(ChildProcess::passedDescriptor);
  if (std::optional<Job> job = expect<Job>(channel))
    channel.send(Refusal{llvm::toString(serve(*job, registry, channel))});
  else
    llvm::errs() << "passlens-opt: error: " << workerFlag << " is only for passlens to give\n";
  _exit(exitUsage);
}

} // namespace passlens::recorder
