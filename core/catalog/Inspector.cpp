#include "core/catalog/Inspector.h"

#include "core/support/Errors.h"
#include "core/support/Files.h"
#include "core/support/Limits.h"
#include "core/support/Process.h"
#include "core/worker/Inspection.h"

#include <nlohmann/json.hpp>

#include <poll.h>

namespace passlens::catalog {
namespace {

/// Of what passlens-opt prints besides its answers, only the end is kept.
constexpr size_t keptErrorBytes = 4096;

std::vector<std::string> spell(const Question &question, const SourceOptions &flags) {
  std::vector<std::string> arguments{(inspection::flag + question.task).str(),
                                     llvm::formatv("--timeout={0:E}", flags.timeout),
                                     llvm::formatv("--memory-limit={0:E}", flags.memoryLimit)};
  for (const std::string &plugin : flags.dialectPlugins)
    arguments.push_back("--load-dialect-plugin=" + plugin);
  for (const std::string &plugin : flags.passPlugins)
    arguments.push_back("--load-pass-plugin=" + plugin);
  arguments.emplace_back("--");
  llvm::append_range(arguments, question.words);
  return arguments;
}

llvm::Error explain(const ExitStatus &status, llvm::StringRef said) {
  llvm::StringRef reason = said.rsplit("passlens-opt: error: ").second.trim();
  if (reason.empty())
    return makeFailure("passlens-opt {0}\n{1}", status.describe(), said.trim());
  return status.code == exitUsage ? makeError("{0}", reason) : makeFailure("{0}", reason);
}

} // namespace

llvm::Error inspect(const Question &question, const SourceOptions &flags,
                    llvm::function_ref<void(nlohmann::json &)> onAnswer,
                    const std::stop_token &stop) {
  std::string program, module;
  if (llvm::Error error = findSiblingProgram("passlens-opt").moveInto(program))
    return error;
  if (question.step)
    if (llvm::Error error = question.step->text(Literals::Full).moveInto(module))
      return error;
  if (llvm::Error error = limits::checkNesting("the step", module))
    return error;
  auto started = ChildProcess::start(program, spell(question, flags), {.input = module});
  if (!started)
    return started.takeError();
  ChildProcess &child = **started;
  std::stop_callback onStop(stop, [&] { child.kill(); });

  std::string pending, errors;
  while ((child.output || child.errors) && !stop.stop_requested()) {
    std::array<pollfd, 2> pipes{{{child.output.get(), POLLIN}, {child.errors.get(), POLLIN}}};
    poll(pipes.data(), pipes.size(), -1);
    readAvailable(child.errors, errors);
    errors.erase(0, errors.size() - std::min(errors.size(), keptErrorBytes));
    size_t searched = pending.size(), start = 0;
    readAvailable(child.output, pending);
    for (size_t end = 0; (end = pending.find('\n', searched)) != std::string::npos;) {
      auto answer = nlohmann::json::parse(llvm::StringRef(pending).slice(start, end), nullptr,
                                          /*allow_exceptions=*/false);
      if (answer.is_object() && !stop.stop_requested())
        onAnswer(answer);
      start = searched = end + 1;
    }
    pending.erase(0, start);
  }
  if (stop.stop_requested())
    return makeFailure("stopped");
  ExitStatus status = child.wait();
  return status.succeeded() ? llvm::Error::success() : explain(status, errors);
}

} // namespace passlens::catalog
