#include "app/cli/Command.h"
#include "app/cli/Reports.h"
#include "app/cli/SourceArguments.h"
#include "core/export/JsonExport.h"
#include "core/support/Errors.h"
#include "core/support/Text.h"

namespace passlens {
namespace {

class RecordCommand : public Command {
  void declare(Arguments &arguments) override {
    source.declareOptional(arguments);
    arguments.setFooter("To record any MLIR compiler, give its command in the place of SOURCE:\n"
                        "  passlens record -o run.lens -- iree-compile model.mlir -o model.vmfb");
    arguments.addRequired("-o,--output", "FILE", output, "The trace to write, such as run.lens");
    arguments.addFlag("--json", json, "List the steps as 'steps --json' does");
  }

  llvm::Expected<int> run() override {
    bool runsCompiler = !source.options.command.empty();
    if (!runsCompiler && source.options.path.empty())
      return makeError("SOURCE or '-- TOOL ARGS...' is required; see 'passlens record --help'");
    if (llvm::Error error = source.checkOneSource())
      return error;
    source.options.recordTo = output;
    source.options.reservesStdout = json;
    std::shared_ptr<const TraceView> trace;
    if (llvm::Error error = source.readAll().moveInto(trace))
      return error;
    for (const auto &step : trace->steps)
      printMessages(*step, llvm::errs());
    printNotes(trace->steps, llvm::errs());
    if (json)
      describeTrace(*trace, llvm::outs());
    else
      (runsCompiler ? llvm::errs() : llvm::outs()) << llvm::formatv(
          "Recorded steps 0 to {0} in '{1}'.\n", trace->steps.size() - 1, terminalSafe(output));
    return trace->failure() ? exitFailure : exitSuccess;
  }

  SourceArguments source;
  std::string output;
  bool json = false;
};

} // namespace

std::unique_ptr<Command> makeRecordCommand() { return std::make_unique<RecordCommand>(); }

} // namespace passlens
