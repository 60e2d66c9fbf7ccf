#include "app/cli/Command.h"
#include "app/cli/Reports.h"
#include "app/cli/SourceArguments.h"
#include "core/devices/Output.h"
#include "core/support/Errors.h"
#include "core/support/Text.h"
#include "core/trace/Reading.h"

#include <nlohmann/json.hpp>

namespace passlens {
namespace {

/// Ops are placed in the stream phase, and by the end of a pipeline no IR says where.
const Step &mostTelling(const TraceView &trace) {
  for (const auto &step : llvm::reverse(trace.steps))
    if (step->pass.phase == "stream")
      return *step;
  return *trace.steps.back();
}

llvm::Expected<devices::Report> analyzeStep(const Step &step) {
  auto document = readDocument(step);
  if (!document)
    return document.takeError();
  return devices::analyze(**document);
}

class DevicesCommand : public Command {
  void declare(Arguments &arguments) override {
    source.declare(arguments);
    arguments.add("--step", "N", step,
                  "An index, 'last' or a pass; by default the end of the stream phase");
    arguments.addFlag("--json", json, "Print JSON");
  }

  llvm::Expected<int> run() override {
    auto chosen = source.readUpTo(step.value_or("last"));
    if (!chosen)
      return chosen.takeError();
    const Step &shown = step ? *chosen->step : mostTelling(*chosen->trace);
    if (!step)
      llvm::errs() << "After " << nameStep(shown) << "; --step chooses another.\n";
    auto report = analyzeStep(shown);
    if (!report)
      return report.takeError();
    std::vector<std::string> changes;
    if (shown.changed) {
      auto before = analyzeStep(*chosen->trace->steps[shown.index - 1]);
      if (!before)
        return before.takeError();
      changes = devices::describeChanges(*before, *report);
    }
    print(*report, changes);
    return exitSuccess;
  }

  void print(const devices::Report &report, const std::vector<std::string> &changes) const {
    if (json) {
      nlohmann::json all = devices::toJson(report);
      all["changes"] = changes;
      return printJson(all);
    }
    devices::print(report, llvm::outs());
    if (!changes.empty())
      llvm::outs() << "\nChanged by this step\n";
    for (const std::string &change : changes)
      llvm::outs() << "  " << terminalSafe(change) << '\n';
  }

  SourceArguments source;
  std::optional<std::string> step;
  bool json = false;
};

} // namespace

std::unique_ptr<Command> makeDevicesCommand() { return std::make_unique<DevicesCommand>(); }

} // namespace passlens
