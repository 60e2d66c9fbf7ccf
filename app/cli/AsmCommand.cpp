#include "app/cli/Command.h"
#include "app/cli/Reports.h"
#include "app/cli/SourceArguments.h"
#include "core/catalog/MachineCode.h"
#include "core/support/Errors.h"
#include "core/support/Text.h"

#include <nlohmann/json.hpp>

namespace passlens {
namespace {

using catalog::Listing;

class AsmCommand : public Command {
  void declare(Arguments &arguments) override {
    source.declare(arguments);
    arguments.add("--symbol", "S", symbol, "Print only the functions whose names contain this");
    arguments.addFlag("--host", withHost, "Print the host's functions too, and not only kernels");
    arguments.addFlag("--json", json, "Print JSON");
  }

  llvm::Expected<int> run() override {
    auto last = source.readUpTo("last");
    if (!last)
      return last.takeError();
    if (last->step->status != StepStatus::Ok)
      return makeFailure("there is no machine code, since the pipeline did not get to its end");
    auto listings = catalog::listMachineCode(*last->step, "", source.options);
    if (!listings)
      return listings.takeError();

    bool onlyKernels = !withHost && llvm::any_of(*listings, std::mem_fn(&Listing::isKernel));
    llvm::erase_if(*listings, [&](const Listing &listing) {
      return symbol ? !llvm::StringRef(listing.name).contains(llvm::StringRef(*symbol).ltrim('@'))
                    : onlyKernels && !listing.isKernel;
    });
    if (symbol && listings->empty())
      return makeError("no function has '{0}' in its name; --host prints them all", *symbol);
    if (json)
      printAsJson(*listings);
    else
      for (const Listing &listing : *listings)
        llvm::outs() << terminalSafe(llvm::formatv("{0} @{1}: {2}\n{3}\n", listing.commentStart(),
                                                   listing.name, listing.languageName(),
                                                   listing.text)
                                         .str());
    return exitSuccess;
  }

  static void printAsJson(llvm::ArrayRef<Listing> listings) {
    auto functions = nlohmann::json::array();
    for (const Listing &listing : listings)
      functions.push_back({{"name", listing.name},
                           {"language", listing.language},
                           {"isKernel", listing.isKernel},
                           {"text", listing.text}});
    printJson({{"functions", functions}});
  }

  SourceArguments source;
  std::optional<std::string> symbol;
  bool withHost = false, json = false;
};

} // namespace

std::unique_ptr<Command> makeAsmCommand() { return std::make_unique<AsmCommand>(); }

} // namespace passlens
