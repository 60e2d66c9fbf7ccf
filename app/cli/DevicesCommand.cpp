#include "app/cli/Command.h"
#include "app/cli/Reports.h"
#include "app/cli/SourceArguments.h"
#include "core/devices/Output.h"
#include "core/sources/WhatIf.h"
#include "core/support/Errors.h"
#include "core/support/Text.h"
#include "core/trace/Phases.h"
#include "core/trace/Reading.h"

#include <nlohmann/json.hpp>

namespace passlens {
namespace {

llvm::Expected<devices::Report> analyzeStep(const Step &step) {
  auto document = readDocument(step);
  if (!document)
    return document.takeError();
  return devices::analyze(**document);
}

/// `LINE=DEVICE`, with or without `@`.
llvm::Error addPin(llvm::StringRef pin, devices::Overrides &overrides) {
  auto [number, device] = pin.split('=');
  uint32_t line = 0;
  if (number.getAsInteger(10, line) || line == 0 || device.empty())
    return makeError("--pin '{0}' is not LINE=DEVICE, as in --pin 12=gpu", pin);
  overrides.pins[line - 1] = device.ltrim('@');
  return llvm::Error::success();
}

class DevicesCommand : public Command {
  void declare(Arguments &arguments) override {
    source.declare(arguments);
    arguments.add("--step", "N", step,
                  "An index, 'last' or a pass; by default the end of the stream phase");
    arguments.add("--why", "LINE", why, "Follow the op on this line to the cause of its device");
    arguments.add("--pin", "LINE=DEVICE", pins, "Show what moves if this op is pinned to a device");
    arguments.add("--default", "DEVICE", defaultDevice, "Show what moves with this default device");
    arguments.addFlag("--json", json, "Print JSON");
  }

  llvm::Expected<int> run() override {
    devices::Overrides overrides{.defaultDevice = llvm::StringRef(defaultDevice).ltrim('@').str()};
    for (const std::string &pin : pins)
      if (llvm::Error error = addPin(pin, overrides))
        return error;
    bool asksWhatIf = !pins.empty() || !defaultDevice.empty();
    if (why && asksWhatIf)
      return makeError("give either --why or --pin and --default, not both");
    auto chosen = source.readUpTo(step.value_or("last"));
    if (!chosen)
      return chosen.takeError();
    const Step &shown = step ? *chosen->step : *endOfStreamPhase(*chosen->trace);
    if (!step)
      llvm::errs() << "After " << nameStep(shown) << "; --step chooses another.\n";
    if (asksWhatIf) {
      auto outcome = tryOverrides(*chosen->trace, shown.index, overrides, source.options);
      return outcome ? printAnswer(*outcome) : llvm::Expected<int>(outcome.takeError());
    }
    auto report = analyzeStep(shown);
    if (!report)
      return report.takeError();
    if (why)
      return explain(*report, *why);
    std::vector<std::string> changes;
    if (shown.changed && shown.index > 0) {
      auto before = analyzeStep(*chosen->trace->steps[shown.index - 1]);
      if (!before)
        return before.takeError();
      changes = devices::describeChanges(*before, *report);
    }
    print(*report, changes);
    return exitSuccess;
  }

  llvm::Expected<int> explain(const devices::Report &report, llvm::StringRef number) const {
    uint32_t line = 0;
    const devices::Placement *placement =
        number.getAsInteger(10, line) ? nullptr : devices::placementAt(report, line - 1);
    if (!placement)
      return makeError("no op that runs on a device starts on line {0}; leave --why out to list "
                       "them",
                       number);
    return printAnswer(devices::chainOf(report, *placement));
  }

  template <typename Answer>
  int printAnswer(const Answer &answer) const {
    if (json)
      printJson(devices::toJson(answer));
    else
      devices::print(answer, llvm::outs());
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
  std::optional<std::string> step, why;
  std::vector<std::string> pins;
  std::string defaultDevice;
  bool json = false;
};

} // namespace

std::unique_ptr<Command> makeDevicesCommand() { return std::make_unique<DevicesCommand>(); }

} // namespace passlens
