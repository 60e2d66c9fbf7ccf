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
    arguments.add("SOURCE", "", options.source,
                  "A module, a trace, a log or a folder of dumps; '-' is standard input");
    arguments.addCommand(options.stepping.command);
    declareSteppingFlags(arguments, options.stepping);
  }

  llvm::Expected<int> run() override {
    if (options.source && !options.stepping.command.empty())
      return makeError("give either '{0}' or a compiler after '--', not both", *options.source);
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
    auto add = [&](const std::string &flag, llvm::ArrayRef<std::string> values) {
      for (const std::string &value : values)
        words += " " + flag + " " + quoteForShell(value);
    };
    const SourceOptions &flags = options.stepping;
    if (flags.pipeline)
      add("--pipeline", *flags.pipeline);
    if (flags.runsReproducer)
      words += " --run-reproducer";
    add("--device", flags.devices);
    add("--load-dialect-plugin", flags.dialectPlugins);
    add("--load-pass-plugin", flags.passPlugins);
    return words;
  }

  WindowOptions options;
};

} // namespace

std::unique_ptr<Command> makeWindowCommand() { return std::make_unique<WindowCommand>(); }

} // namespace passlens
