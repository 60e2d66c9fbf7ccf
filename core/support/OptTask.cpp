#include "core/support/OptTask.h"

#include "core/support/Errors.h"
#include "core/support/Files.h"

#include <array>
#include <poll.h>

namespace passlens {
namespace {

constexpr int tickMilliseconds = 50;
/// Of what it prints besides its answers, only the end is kept.
constexpr size_t keptErrorBytes = 4096;

std::string explainEnd(const ExitStatus &status, llvm::StringRef said) {
  said = said.trim();
  if (llvm::StringRef own = said.rsplit("passlens-opt: error: ").second; !own.empty())
    return own.str();
  return ("passlens-opt " + status.describe() + (said.empty() ? "" : ":\n") + said).str();
}

} // namespace

llvm::Error OptTaskEnd::error() const {
  if (status.succeeded())
    return llvm::Error::success();
  return status.code == exitUsage ? makeError("{0}", problem) : makeFailure("{0}", problem);
}

llvm::Expected<OptTaskEnd> runOptTask(llvm::ArrayRef<std::string> arguments, llvm::StringRef input,
                                      llvm::function_ref<void(std::string &)> onOutput,
                                      const std::stop_token &stop) {
  auto program = findSiblingProgram("passlens-opt");
  if (!program)
    return program.takeError();
  auto started = ChildProcess::start(*program, arguments, {.input = input});
  if (!started)
    return started.takeError();
  ChildProcess &child = **started;
  std::stop_callback onStop(stop, [&] { child.kill(); });

  std::string pending, said;
  while (child.output || child.errors) {
    std::array<pollfd, 2> pipes{{{child.output.get(), POLLIN}, {child.errors.get(), POLLIN}}};
    poll(pipes.data(), pipes.size(), tickMilliseconds);
    readAvailable(child.output, pending);
    readAvailable(child.errors, said);
    said.erase(0, said.size() - std::min(said.size(), keptErrorBytes));
    onOutput(pending);
  }
  ExitStatus status = child.wait();
  return OptTaskEnd{status, status.succeeded() ? "" : explainEnd(status, said)};
}

} // namespace passlens
