#include "app/cli/Command.h"
#include "core/support/Errors.h"

namespace passlens {
namespace {

class PassesCommand : public Command {
  void declare(Arguments &arguments) override {}
  llvm::Expected<int> run() override { return makeError("this command is not written yet"); }
};

} // namespace

std::unique_ptr<Command> makePassesCommand() { return std::make_unique<PassesCommand>(); }

} // namespace passlens
