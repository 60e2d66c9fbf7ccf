#include "app/cli/Command.h"
#include "app/cli/Reports.h"
#include "app/cli/SourceArguments.h"
#include "core/runs/Search.h"
#include "core/support/Errors.h"
#include "core/support/Text.h"

#include <nlohmann/json.hpp>

namespace passlens {
namespace {

nlohmann::json toJson(const MatchChange *change, const TraceView &trace) {
  if (!change)
    return nullptr;
  return {{"step", change->step},     {"argument", trace.steps[change->step]->pass.label()},
          {"before", change->before}, {"after", change->after},
          {"line", change->line + 1}, {"text", change->excerpt}};
}

void printTable(const SearchResult &result, const TraceView &trace, llvm::raw_ostream &out) {
  const MatchChange *first = result.firstAppearance(), *last = result.lastVanishing();
  if (!first) {
    out << "No step matches.\n";
    return;
  }
  out << "First appears at " << nameStep(*trace.steps[first->step]) << ".\n"
      << (last ? "Last vanishes at " : "Still there at ")
      << nameStep(last ? *trace.steps[last->step] : *trace.steps.back()) << ".\n\n"
      << " step    lines   change  pass\n";
  for (const MatchChange &change : result.changes) {
    bool rises = change.after > change.before;
    std::string difference = rises ? "+" + std::to_string(change.after - change.before)
                                   : "-" + std::to_string(change.before - change.after);
    out << llvm::formatv("{0,5} {1,8} {2,8}  {3}\n", change.step, change.after, difference,
                         terminalSafe(trace.steps[change.step]->pass.label()));
    if (change.appears())
      out << llvm::formatv("{0,27}line {1}: {2}\n", "", change.line + 1,
                           terminalSafe(change.excerpt));
  }
}

class FindCommand : public Command {
  void declare(Arguments &arguments) override {
    source.declare(arguments);
    arguments.addRequired("REGEX", "", pattern, "In RE2's syntax; it is matched against each line");
    arguments.addFlag("--json", json, "Print JSON");
  }

  llvm::Expected<int> run() override {
    if (llvm::Error error = checkPattern(pattern))
      return error;
    auto read = source.readAll();
    if (!read)
      return read.takeError();
    const TraceView &trace = **read;
    if (const Step *failure = trace.failure())
      printMessages(*failure, llvm::errs());
    printNotes(trace.steps, llvm::errs());
    auto result = searchSteps(trace, pattern);
    if (!result)
      return result.takeError();
    if (!json) {
      printTable(*result, trace, llvm::outs());
      return exitSuccess;
    }
    auto changes = nlohmann::json::array();
    for (const MatchChange &change : result->changes)
      changes.push_back(toJson(&change, trace));
    printJson({{"appears", toJson(result->firstAppearance(), trace)},
               {"vanishes", toJson(result->lastVanishing(), trace)},
               {"changes", changes}});
    return exitSuccess;
  }

  SourceArguments source;
  std::string pattern;
  bool json = false;
};

} // namespace

std::unique_ptr<Command> makeFindCommand() { return std::make_unique<FindCommand>(); }

} // namespace passlens
