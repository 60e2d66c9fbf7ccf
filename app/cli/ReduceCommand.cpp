#include "app/cli/Command.h"
#include "core/support/Errors.h"

namespace passlens {
namespace {

class ReduceCommand : public Command {
  void declare(Arguments &arguments) override {}
  llvm::Expected<int> run() override { return makeError("this command is not written yet"); }
};

} // namespace

std::unique_ptr<Command> makeReduceCommand() { return std::make_unique<ReduceCommand>(); }

} // namespace passlens
