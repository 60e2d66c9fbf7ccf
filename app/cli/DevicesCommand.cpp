#include "app/cli/Command.h"
#include "app/cli/Reports.h"
#include "app/cli/SourceArguments.h"
#include "core/devices/Output.h"
#include "core/support/Errors.h"
#include "core/trace/Reading.h"

#include <nlohmann/json.hpp>

namespace passlens {
namespace {

class DevicesCommand : public Command {
  void declare(Arguments &arguments) override {
    source.declare(arguments);
    declareStepFlag(arguments, step);
    arguments.addFlag("--json", json, "Print JSON");
  }

  llvm::Expected<int> run() override {
    auto chosen = source.readUpTo(step);
    if (!chosen)
      return chosen.takeError();
    auto document = readDocument(*chosen->step);
    if (!document)
      return document.takeError();
    devices::Report report = devices::analyze(**document);
    if (json)
      printJson(devices::toJson(report));
    else
      devices::print(report, llvm::outs());
    return exitSuccess;
  }

  SourceArguments source;
  std::string step;
  bool json = false;
};

} // namespace

std::unique_ptr<Command> makeDevicesCommand() { return std::make_unique<DevicesCommand>(); }

} // namespace passlens
