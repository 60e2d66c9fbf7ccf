// `run` and `compile`, which get their program in the same way.
#include "app/cli/Command.h"
#include "app/cli/Origin.h"
#include "app/cli/Reports.h"
#include "app/cli/SourceArguments.h"
#include "core/reduce/SnapshotCompiler.h"
#include "core/runtime/RunFlags.h"
#include "core/runtime/values/ValueFlags.h"
#include "core/sources/SourceFiles.h"
#include "core/support/Errors.h"
#include "core/support/Files.h"
#include "core/support/Text.h"

namespace passlens {
namespace {

using runtime::CompiledProgram;

class ProgramCommand : public Command {
protected:
  void declare(Arguments &arguments) override {
    arguments.addRequired("SOURCE", "", source.path,
                          "A module or a trace, with --step also a log; '-' is standard input");
    arguments.add("--step", "N", step,
                  "Take the IR after this step, and lower it with the built-in pipeline");
    arguments.addFlag("--no-optimize", skipsOptimizations,
                      "Lower that IR with only the passes that it needs, as 'bisect' does");
    arguments.add("--target-cpu", "CPU", targetCpu,
                  "The CPU to compile for, such as x86-64-v3; by default this machine's");
    declareSteppingFlags(arguments, source);
  }

  llvm::Expected<CompiledProgram> build() const {
    bool hasLimits = source.timeout > 0 || source.memoryLimit > 0;
    if (step || source.runsReproducer || isPlainTraceFile(source.path))
      return buildStep(step.value_or("last"));
    if (skipsOptimizations || hasLimits)
      return makeError("--no-optimize, --timeout and --memory-limit apply to stepping; add "
                       "--step, such as --step {0}",
                       hasLimits ? "last" : "0");
    return buildModule(source.path, {source.pipeline.value_or(""), source.devices, targetCpu,
                                     source.passPlugins, source.dialectPlugins});
  }

  SourceOptions source;

private:
  llvm::Expected<CompiledProgram> buildStep(llvm::StringRef name) const {
    if (!targetCpu.empty())
      return makeError("--target-cpu applies to a whole module, and not to a step; leave it out");
    auto origin = readOriginToRun(source, name);
    if (!origin)
      return origin.takeError();
    auto index = origin->trace->findStep(name);
    if (const Step *failure = origin->trace->failure();
        failure && (!index || failure->index == *index))
      printMessages(*failure, llvm::errs());
    if (!index)
      return index.takeError();
    auto compiler = reduce::SnapshotCompiler::create(*origin);
    if (!compiler)
      return compiler.takeError();
    auto compiled = compiler->compile(*index, {.optimizes = !skipsOptimizations});
    if (!compiled)
      return compiled.takeError();
    llvm::errs() << "passlens: note: " << nameStep(*origin->trace->steps[*index]) << " is "
                 << terminalSafe(compiled->route) << '\n';
    return std::move(compiled->program);
  }

  std::optional<std::string> step;
  std::string targetCpu;
  bool skipsOptimizations = false;
};

class RunCommand : public ProgramCommand {
  void declare(Arguments &arguments) override {
    runtime::addRunFlags(arguments.app(), options);
    ProgramCommand::declare(arguments);
  }

  llvm::Expected<int> run() override {
    // The runner never hears of the source, so only we can protect it.
    if (llvm::Error error = runtime::checkOutputs(options, source.path))
      return error;
    auto program = build();
    if (!program)
      return program.takeError();
    return program->runInTerminal(options);
  }

  runtime::RunOptions options;
};

class CompileCommand : public ProgramCommand {
  void declare(Arguments &arguments) override {
    arguments.addRequired("-o,--output", "PROGRAM", output,
                          "The program to write, for passlens-run");
    ProgramCommand::declare(arguments);
  }

  llvm::Expected<int> run() override {
    if (llvm::Error error = checkNotAnInput(output, source.path))
      return error;
    auto program = build();
    if (!program)
      return program.takeError();
    if (llvm::Error error = program->save(output, source.path))
      return error;
    return exitSuccess;
  }

  std::string output;
};

} // namespace

std::unique_ptr<Command> makeRunCommand() { return std::make_unique<RunCommand>(); }
std::unique_ptr<Command> makeCompileCommand() { return std::make_unique<CompileCommand>(); }

} // namespace passlens
