// The commands that compile a module take the pipeline's flags in the same way.
#include "app/cli/Command.h"
#include "app/cli/RunCommand.h"
#include "app/cli/SourceArguments.h"

namespace passlens {
namespace {

template <typename Work>
class ProgramCommand : public Command {
  void declare(Arguments &arguments) override {
    work.addArguments(arguments.app());
    declarePipelineFlags(arguments, pipeline, devices);
  }

  llvm::Expected<int> run() override { return work.run({pipeline.value_or(""), devices}); }

  Work work;
  std::optional<std::string> pipeline;
  std::vector<std::string> devices;
};

} // namespace

std::unique_ptr<Command> makeCompileCommand() {
  return std::make_unique<ProgramCommand<CompileCommand>>();
}

std::unique_ptr<Command> makeRunCommand() { return std::make_unique<ProgramCommand<RunCommand>>(); }

} // namespace passlens
