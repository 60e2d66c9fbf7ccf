#include "app/cli/Command.h"
#include "app/cli/Origin.h"
#include "app/cli/SourceArguments.h"
#include "core/runtime/CompiledProgram.h"
#include "core/runtime/RunFlags.h"

namespace passlens {
namespace {

class VerifyCommand : public Command {
  void declare(Arguments &arguments) override {
    arguments.addRequired("MODULE", "", modulePath,
                          "A .mlir or .mlirbc file, or - for standard input");
    runtime::addVerifyFlags(arguments.app(), options);
    declarePipelineFlags(arguments, pipeline, build.devices);
    declarePluginFlags(arguments, build.passPlugins, build.dialectPlugins);
  }

  llvm::Expected<int> run() override {
    build.pipeline = pipeline.value_or("");
    options.randomInputs |= options.inputs.empty() && !options.tests;
    auto program = buildModule(modulePath, build);
    if (!program)
      return program.takeError();
    return program->runInTerminal(options);
  }

  std::string modulePath;
  std::optional<std::string> pipeline;
  runtime::BuildOptions build{.withReferences = true};
  runtime::RunOptions options{.verify = {.enabled = true, .saveIn = "."}};
};

} // namespace

std::unique_ptr<Command> makeVerifyCommand() { return std::make_unique<VerifyCommand>(); }

} // namespace passlens
