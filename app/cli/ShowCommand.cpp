#include "app/cli/Command.h"
#include "app/cli/SourceArguments.h"
#include "core/export/SymbolExport.h"
#include "core/support/Errors.h"
#include "core/support/Files.h"

namespace passlens {
namespace {

class ShowCommand : public Command {
  void declare(Arguments &arguments) override {
    source.declare(arguments);
    declareStepFlag(arguments, step);
    arguments.add("--symbol", "S", symbol, "Print only this symbol, and the aliases that it uses");
  }

  llvm::Expected<int> run() override {
    auto chosen = source.readUpTo(step);
    if (!chosen)
      return chosen.takeError();
    auto snapshot = chosen->step->snapshot();
    if (!snapshot)
      return snapshot.takeError();
    if (llvm::Error error = writeFile("-", {}, [&](llvm::raw_ostream &out) {
          return symbol ? printSymbol(**snapshot, *symbol, out) : (*snapshot)->print(out);
        }))
      return error;
    return exitSuccess;
  }

  SourceArguments source;
  std::string step;
  std::optional<std::string> symbol;
};

} // namespace

std::unique_ptr<Command> makeShowCommand() { return std::make_unique<ShowCommand>(); }

} // namespace passlens
