#include "app/cli/Command.h"
#include "app/cli/Reports.h"
#include "app/cli/SourceArguments.h"
#include "core/export/JsonExport.h"
#include "core/support/Errors.h"
#include "core/support/Text.h"

#include <nlohmann/json.hpp>

namespace passlens {
namespace {

class RecordCommand : public Command {
  void declare(Arguments &arguments) override {
    source.declare(arguments);
    arguments.addRequired("-o,--output", "FILE", output, "The trace to write, such as run.lens");
    arguments.addFlag("--json", json, "List the steps as 'steps --json' does");
  }

  llvm::Expected<int> run() override {
    source.options.recordTo = output;
    std::shared_ptr<const TraceView> trace;
    if (llvm::Error error = source.readAll().moveInto(trace))
      return error;
    for (const auto &step : trace->steps)
      printMessages(*step, llvm::errs());
    if (json)
      printJson(describeTrace(*trace));
    else
      llvm::outs() << llvm::formatv("Recorded steps 0 to {0} in '{1}'.\n", trace->steps.size() - 1,
                                    terminalSafe(output));
    return trace->failure() ? exitFailure : exitSuccess;
  }

  SourceArguments source;
  std::string output;
  bool json = false;
};

} // namespace

std::unique_ptr<Command> makeRecordCommand() { return std::make_unique<RecordCommand>(); }

} // namespace passlens
