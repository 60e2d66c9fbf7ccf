#include "app/cli/Command.h"
#include "app/cli/Reports.h"
#include "app/cli/SourceArguments.h"
#include "app/window/Window.h"
#include "core/diff/Output.h"
#include "core/runs/Comparison.h"
#include "core/support/Errors.h"
#include "core/support/Text.h"

#include <nlohmann/json.hpp>

namespace passlens {
namespace {

/// A source, and the flags that apply to it alone.
struct Run {
  std::string path;
  std::optional<std::string> pipeline;
  std::vector<std::string> devices;

  SourceOptions with(SourceOptions shared) const {
    shared.path = path;
    if (pipeline)
      shared.pipeline = pipeline;
    if (!devices.empty())
      shared.devices = devices;
    return shared;
  }
};

class CompareCommand : public Command {
  void declare(Arguments &arguments) override {
    arguments.addRequired("A", "", a.path, "A module, a trace, a log or a folder of dumps");
    arguments.addRequired("B", "", b.path, "Another, or the same module with other flags");
    declareSteppingFlags(arguments, shared);
    arguments.add("--left-pipeline", "P", a.pipeline, "--pipeline for A alone");
    arguments.add("--right-pipeline", "P", b.pipeline, "--pipeline for B alone");
    arguments.add("--left-device", "KIND", a.devices, "--device for A alone");
    arguments.add("--right-device", "KIND", b.devices, "--device for B alone");
    arguments.addFlag("--window", window, "Open the comparison in the window");
    arguments.addFlag("--json", json, "Print JSON");
  }

  llvm::Expected<int> run() override {
    if (a.path == "-" && b.path == "-")
      return makeError("standard input can be only one of the two sources");
    if (window && json)
      return makeError("give either --window or --json");
    if (llvm::Error error =
            window ? runWindow({a.path, a.with(shared), b.with(shared)}) : compare())
      return error;
    return exitSuccess;
  }

  llvm::Expected<std::shared_ptr<const TraceView>> read(const Run &run) const {
    SourceArguments source;
    source.options = run.with(shared);
    auto trace = source.readAll();
    if (trace)
      printNotes((*trace)->steps, llvm::errs());
    return trace;
  }

  llvm::Error compare() {
    if (llvm::Error error = read(a).moveInto(left))
      return error;
    if (llvm::Error error = read(b).moveInto(right))
      return error;
    auto comparison = compareRuns(*left, *right);
    if (!comparison)
      return comparison.takeError();
    if (!comparison->firstDifference) {
      print(*comparison, nullptr);
      return llvm::Error::success();
    }
    const AlignedStep &row = comparison->rows[*comparison->firstDifference];
    auto change = diffAcrossRuns(*left->steps[row.left], *right->steps[row.right]);
    if (change)
      print(*comparison, &*change);
    return change.takeError();
  }

  /// `change` is the diff at the first difference.
  void print(const Comparison &comparison, const diff::Diff *change) const {
    if (json)
      return printJson(toJson(comparison, change));
    llvm::raw_ostream &out = llvm::outs();
    out << "    A     B  IR       pass\n";
    auto number = [](bool runs, size_t step) { return runs ? std::to_string(step) : "-"; };
    for (const AlignedStep &row : comparison.rows)
      out << llvm::formatv("{0,5} {1,5}  {2,-7}  {3}\n", number(row.leftRuns, row.left),
                           number(row.rightRuns, row.right), row.same ? "same" : "differs",
                           terminalSafe(nameRow(row, *left, *right)));
    if (!change) {
      out << (comparison.isUnfinished ? "\nThe runs agree as far as both were recorded.\n"
                                      : "\nThe runs never part.\n");
      return;
    }
    const AlignedStep &row = comparison.rows[*comparison.firstDifference];
    const Step &one = *left->steps[row.left], &other = *right->steps[row.right];
    out << "\nThe runs part at A's " << nameStep(one) << " and B's " << nameStep(other) << ".\n";
    if (comparison.rows.back().same)
      out << "They end with the same IR.\n";
    for (auto [name, step] : {std::pair("A", &one), std::pair("B", &other)})
      if (step->status != StepStatus::Ok)
        printMessages(*step, out << name << "'s ");
    if (!change->empty())
      diff::print(*change, out << "\nFrom A to B: ", {.colour = wantsColour()});
  }

  nlohmann::json toJson(const Comparison &comparison, const diff::Diff *change) const {
    auto rows = nlohmann::json::array();
    auto number = [](bool runs, size_t step) { return runs ? nlohmann::json(step) : nullptr; };
    for (const AlignedStep &row : comparison.rows)
      rows.push_back({{"left", number(row.leftRuns, row.left)},
                      {"right", number(row.rightRuns, row.right)},
                      {"pass", nameRow(row, *left, *right)},
                      {"same", row.same}});
    nlohmann::json first;
    if (change) {
      const AlignedStep &row = comparison.rows[*comparison.firstDifference];
      first = {{"left", row.left}, {"right", row.right}, {"diff", diff::toJson(*change)}};
    }
    return {{"firstDifference", first}, {"steps", rows}};
  }

  Run a, b;
  SourceOptions shared;
  std::shared_ptr<const TraceView> left, right;
  bool window = false, json = false;
};

} // namespace

std::unique_ptr<Command> makeCompareCommand() { return std::make_unique<CompareCommand>(); }

} // namespace passlens
