#include "app/cli/Command.h"
#include "app/cli/Reference.h"
#include "core/support/Errors.h"
#include "core/support/Limits.h"

#include "llvm/Support/FileSystem.h"

#include <csignal>

using namespace passlens;

namespace {

struct Subcommand {
  llvm::StringRef name;
  const char *summary;
  std::unique_ptr<Command> (*make)();
};

constexpr Subcommand subcommands[] = {
    {"record", "Run the pipeline and save every step as a trace", makeRecordCommand},
    {"steps", "List the steps", makeStepsCommand},
    {"show", "Print the module after a step", makeShowCommand},
    {"diff", "Show what a step changed, or how two modules differ", makeDiffCommand},
    {"blame", "Tell which passes created, changed and erased an op", makeBlameCommand},
    {"devices", "List the devices, and say why each op is on its own", makeDevicesCommand},
    {"graph", "Lay out control flow, dataflow or calls", makeGraphCommand},
    {"rewrites", "Run a pass again, and list the patterns that fire", makeRewritesCommand},
    {"find", "Find the steps at which a regular expression appears and vanishes", makeFindCommand},
    {"until", "Run the pipeline until something happens", makeUntilCommand},
    {"fork", "Go on from a step with edited IR or other passes", makeForkCommand},
    {"compare", "Align two runs, and show where they part", makeCompareCommand},
    {"export", "Write steps as MLIR, a patch, JSON, HTML or a reproducer", makeExportCommand},
    {"note", "Add, list and remove the notes and bookmarks of a trace", makeNoteCommand},
    {"passes", "List and describe passes and ops", makePassesCommand},
    {"try", "List the passes that would change a step", makeTryCommand},
    {"asm", "Print the assembly, SPIR-V or PTX of a module", makeAsmCommand},
    {"reduce", "Shrink a module while the same failure remains", makeReduceCommand},
    {"run", "Compile a module and run it", makeRunCommand},
    {"compile", "Compile a module to a program for passlens-run", makeCompileCommand},
    {"verify", "Find the first dispatch that computes wrong numbers", makeVerifyCommand},
    {"bisect", "Find the first pass that changes the program's result", makeBisectCommand},
    {"doctor", "List the devices, and what is missing", makeDoctorCommand},
};

constexpr Subcommand window = {"", "Open the window, to step through a pipeline pass by pass",
                               makeWindowCommand};

CommandReference describe(const Subcommand &subcommand) {
  Arguments arguments(subcommand.name.str(), subcommand.summary);
  std::unique_ptr<Command> command = subcommand.make();
  command->declare(arguments);
  return {subcommand.name.str(), subcommand.summary, arguments.describe()};
}

llvm::Expected<int> printReference(llvm::StringRef format) {
  std::vector<CommandReference> commands{describe(window)};
  llvm::transform(subcommands, std::back_inserter(commands), describe);
  for (auto [name, write] : {std::pair{"man", &writeManPage},
                             {"bash", writeBashCompletion},
                             {"zsh", writeZshCompletion}})
    if (format == name) {
      write(commands, llvm::outs());
      return exitSuccess;
    }
  return makeError("--reference takes man, bash or zsh");
}

std::string listSubcommands() {
  std::string text = "Commands, which need no display:\n";
  for (const Subcommand &subcommand : subcommands)
    text += llvm::formatv("  {0,-10}{1}\n", subcommand.name, subcommand.summary);
  return text + "\n'passlens COMMAND --help' describes one, and 'passlens --version' this program.";
}

/// A bare word that names no file was meant as a command.
bool isUnknownCommand(llvm::StringRef word) {
  return !word.empty() && llvm::all_of(word, llvm::isAlpha) && !llvm::sys::fs::exists(word);
}

llvm::Expected<int> run(Command &command, Arguments &arguments, llvm::ArrayRef<std::string> words) {
  command.declare(arguments);
  if (std::optional<int> status = arguments.parse(words))
    return *status;
  return command.run();
}

llvm::Expected<int> dispatch(llvm::ArrayRef<std::string> words) {
  llvm::StringRef first = words.empty() ? llvm::StringRef() : words.front();
  if (first == "--version") {
    llvm::outs() << "passlens " PASSLENS_VERSION "\n";
    return exitSuccess;
  }
  if (first == "--reference")
    return printReference(words.size() == 2 ? words[1] : "");
  for (const Subcommand &subcommand : subcommands)
    if (subcommand.name == first) {
      Arguments arguments("passlens " + first.str(), subcommand.summary);
      return run(*subcommand.make(), arguments, words.drop_front());
    }
  if (isUnknownCommand(first))
    return makeError("'{0}' is neither a command nor a file\n{1}", first, listSubcommands());
  Arguments arguments("passlens", window.summary);
  arguments.setFooter(listSubcommands());
  return run(*window.make(), arguments, words);
}

llvm::Error flushOutput() {
  llvm::outs().flush();
  std::error_code cause = llvm::outs().error();
  llvm::outs().clear_error();
  return cause ? makeError("cannot write to standard output: {0}", cause.message())
               : llvm::Error::success();
}

} // namespace

int main(int argc, char **argv) {
  limits::reportExhaustion("passlens");
  // Past a limit on file size a write should fail as on a full disk, and not end the process.
  sigset_t signals;
  sigemptyset(&signals);
  sigaddset(&signals, SIGXFSZ);
  sigprocmask(SIG_BLOCK, &signals, nullptr);

  int status = exitSuccess;
  llvm::Error error = dispatch(std::vector<std::string>(argv + 1, argv + argc)).moveInto(status);
  error = llvm::joinErrors(std::move(error), flushOutput());
  return error ? reportError("passlens", std::move(error)) : status;
}
