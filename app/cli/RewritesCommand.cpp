#include "app/cli/Command.h"
#include "app/cli/Reports.h"
#include "app/cli/SourceArguments.h"
#include "core/diff/Output.h"
#include "core/runs/PassReplay.h"
#include "core/support/Errors.h"
#include "core/support/Text.h"

#include <nlohmann/json.hpp>

namespace passlens {
namespace {

class RewritesCommand : public Command {
  void declare(Arguments &arguments) override {
    source.declare(arguments);
    arguments.addRequired("--step", "N", step, "The pass to run again: an index, 'last' or a pass");
    arguments.add("--rewrite", "K", only, "Show only this rewrite, with its diff");
    arguments.addFlag("--diff", withDiffs, "Show the diff of each rewrite");
    arguments.addFlag("--json", json, "Print JSON");
  }

  llvm::Expected<int> run() override {
    auto chosen = source.readUpTo(step);
    if (!chosen)
      return chosen.takeError();
    auto replay = PassReplay::of(*chosen->trace, chosen->step->index, source.options);
    if (!replay)
      return replay.takeError();
    auto list = replay->list();
    if (!list)
      return list.takeError();
    if (!list->note.empty())
      llvm::errs() << "note: " << terminalSafe(list->note) << '\n';

    llvm::ArrayRef<Rewrite> shown = list->rewrites;
    size_t first = 1;
    if (only) {
      if (llvm::StringRef(*only).getAsInteger(10, first) || first < 1 || first > shown.size())
        return makeError("there is no rewrite '{0}': they count from 1, and the step has {1}",
                         *only, shown.size());
      shown = shown.slice(first - 1, 1);
    }
    if (withDiffs || only) {
      if (llvm::Error error = replay->diff(shown, [&](size_t index, const diff::Diff &change) {
            add(first + index, shown[index], &change);
          }))
        return error;
    } else {
      for (auto [index, rewrite] : llvm::enumerate(shown))
        add(first + index, rewrite, nullptr);
    }
    if (json)
      printJson({{"step", chosen->step->index}, {"note", list->note}, {"rewrites", entries}});
    else if (shown.empty())
      llvm::outs() << "The pass rewrote nothing.\n";
    return exitSuccess;
  }

  void add(size_t number, const Rewrite &rewrite, const diff::Diff *change) {
    if (json) {
      entries.push_back({{"index", number},
                         {"pattern", rewrite.pattern},
                         {"op", rewrite.op},
                         {"symbol", rewrite.symbol},
                         {"line", rewrite.line}});
      if (change)
        entries.back()["diff"] = diff::toJson(*change);
      return;
    }
    llvm::outs() << llvm::formatv("{0,4}  {1}  on {2}\n", number,
                                  terminalSafe(nameRewrite(rewrite)),
                                  terminalSafe(placeRewrite(rewrite)));
    if (change) {
      diff::print(*change, llvm::outs(), {.colour = wantsColour()});
      llvm::outs() << '\n';
    }
  }

  SourceArguments source;
  std::string step;
  std::optional<std::string> only;
  bool withDiffs = false, json = false;
  nlohmann::json entries = nlohmann::json::array();
};

} // namespace

std::unique_ptr<Command> makeRewritesCommand() { return std::make_unique<RewritesCommand>(); }

} // namespace passlens
