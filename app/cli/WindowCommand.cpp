#include "app/cli/Command.h"
#include "app/cli/SourceArguments.h"
#include "app/window/Window.h"
#include "core/support/Errors.h"

namespace passlens {
namespace {

std::string quoteForShell(llvm::StringRef word) {
  auto isPlain = [](char c) { return llvm::isAlnum(c) || llvm::StringRef("/._-=,").contains(c); };
  if (!word.empty() && llvm::all_of(word, isPlain))
    return word.str();
  return "'" + llvm::join(llvm::to_vector(llvm::split(word, '\'')), "'\\''") + "'";
}

class WindowCommand : public Command {
  void declare(Arguments &arguments) override {
    arguments.add("SOURCE", "", options.source, "A module or a trace; '-' is standard input");
    declarePipelineFlags(arguments, options.pipeline, options.devices);
  }

  llvm::Expected<int> run() override {
    if (llvm::Error error = runWindow(options))
      return makeError("{0}\nThe command line needs no window:\n"
                       "  passlens steps {1}\n"
                       "  passlens diff {1} --step N\n"
                       "'passlens --help' lists the other commands.",
                       llvm::toString(std::move(error)), repeatArguments());
    return exitSuccess;
  }

  std::string repeatArguments() const {
    std::string words = quoteForShell(options.source.value_or("SOURCE"));
    if (options.pipeline)
      words += " --pipeline " + quoteForShell(*options.pipeline);
    for (const std::string &device : options.devices)
      words += " --device " + quoteForShell(device);
    return words;
  }

  WindowOptions options;
};

} // namespace

std::unique_ptr<Command> makeWindowCommand() { return std::make_unique<WindowCommand>(); }

} // namespace passlens
