#include "core/catalog/Inspector.h"

#include "core/support/Errors.h"
#include "core/support/Limits.h"
#include "core/support/OptTask.h"
#include "core/worker/Inspection.h"

#include <nlohmann/json.hpp>

namespace passlens::catalog {
namespace {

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

} // namespace

llvm::Error inspect(const Question &question, const SourceOptions &flags,
                    llvm::function_ref<void(nlohmann::json &)> onAnswer,
                    const std::stop_token &stop) {
  std::string module;
  if (question.step)
    if (llvm::Error error = question.step->text(Literals::Full).moveInto(module))
      return error;
  if (llvm::Error error = limits::checkNesting("the step", module))
    return error;
  // One answer can be a whole module, which is not to be searched again with each piece.
  size_t searched = 0;
  auto takeAnswers = [&](std::string &pending) {
    size_t start = 0;
    for (size_t end = 0; (end = pending.find('\n', searched)) != std::string::npos;) {
      auto answer = nlohmann::json::parse(llvm::StringRef(pending).slice(start, end), nullptr,
                                          /*allow_exceptions=*/false);
      if (answer.is_object() && !stop.stop_requested())
        onAnswer(answer);
      start = searched = end + 1;
    }
    searched = pending.erase(0, start).size();
  };
  auto ended = runOptTask(spell(question, flags), module, takeAnswers, stop);
  if (!ended)
    return ended.takeError();
  if (stop.stop_requested())
    return makeFailure("stopped");
  return ended->error();
}

} // namespace passlens::catalog
