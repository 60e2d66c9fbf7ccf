#include "app/cli/Command.h"
#include "app/cli/Reports.h"
#include "app/cli/SourceArguments.h"
#include "core/catalog/Trials.h"
#include "core/diff/Output.h"
#include "core/support/Errors.h"
#include "core/support/Text.h"

#include <nlohmann/json.hpp>

namespace passlens {
namespace {

using catalog::Trial;
using catalog::TrialGroup;

class TryCommand : public Command {
  void declare(Arguments &arguments) override {
    source.declare(arguments);
    arguments.add("--step", "N", step,
                  "The step whose IR to try them on: an index, 'last' or a pass (default: 0)");
    arguments.add("--pass", "NAME", passes, "Try only this pass, and show its diff");
    arguments.addFlag("--json", json, "Print JSON");
  }

  llvm::Expected<int> run() override {
    auto chosen = source.readUpTo(step);
    if (!chosen)
      return chosen.takeError();
    std::vector<Trial> trials;
    size_t tried = 0, changing = 0;
    auto keep = [&](catalog::TrialResult result) {
      tried = result.count;
      changing += result.diff.has_value();
      if (result.diff && !passes.empty())
        diffs.try_emplace(result.trial.argument, std::move(*result.diff));
      if (result.trial.outcome != Trial::Outcome::Unchanged || !passes.empty())
        trials.push_back(std::move(result.trial));
    };
    if (llvm::Error error = catalog::tryPasses(*chosen->step, passes, source.options, keep))
      return error;
    std::vector<TrialGroup> groups = catalog::groupTrials(std::move(trials));
    if (json) {
      printJson({{"step", chosen->step->index}, {"tried", tried}, {"passes", toJson(groups)}});
      return exitSuccess;
    }
    for (const TrialGroup &group : groups)
      print(group);
    llvm::outs() << llvm::formatv("{0} of {1} passes would change {2}.\n", changing, tried,
                                  nameStep(*chosen->step));
    return exitSuccess;
  }

  nlohmann::json toJson(llvm::ArrayRef<TrialGroup> groups) const {
    auto entries = nlohmann::json::array();
    for (auto [index, group] : llvm::enumerate(groups))
      for (const Trial &trial : group) {
        entries.push_back({{"argument", trial.argument},
                           {"pipeline", trial.pipeline},
                           {"outcome", toString(trial.outcome).str()},
                           {"detail", trial.detail},
                           {"group", index}});
        if (auto found = diffs.find(trial.argument); found != diffs.end())
          entries.back()["diff"] = diff::toJson(found->second);
      }
    return entries;
  }

  void print(const TrialGroup &group) const {
    const Trial &first = group.front();
    auto found = diffs.find(first.argument);
    for (const Trial &trial : group) {
      llvm::StringRef detail = found != diffs.end() ? ""
                               : &trial == &first ? llvm::StringRef(trial.detail).split('\n').first
                                                  : "the same";
      std::string row = llvm::formatv("{0,-9} {1,-44}  {2}", toString(trial.outcome),
                                      passes.empty() ? trial.argument : trial.pipeline, detail);
      llvm::outs() << terminalSafe(llvm::StringRef(row).rtrim()) << '\n';
    }
    if (found != diffs.end()) {
      diff::print(found->second, llvm::outs(), {.colour = wantsColour()});
      llvm::outs() << '\n';
    }
  }

  SourceArguments source;
  std::string step = "0";
  std::vector<std::string> passes;
  bool json = false;
  /// By argument, for the passes that were named.
  std::map<std::string, diff::Diff> diffs;
};

} // namespace

std::unique_ptr<Command> makeTryCommand() { return std::make_unique<TryCommand>(); }

} // namespace passlens
