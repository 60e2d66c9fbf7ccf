#include "app/cli/Command.h"
#include "app/cli/Reports.h"
#include "app/cli/SourceArguments.h"
#include "core/export/JsonExport.h"
#include "core/sources/SymbolHistory.h"
#include "core/support/Errors.h"
#include "core/support/Text.h"

namespace passlens {
namespace {

/// `cse#2 on func.func`: the name that --step takes, and where the pass ran.
std::string describePass(const PassInfo &pass, size_t run) {
  std::string text = pass.label();
  if (run > 1)
    text += "#" + std::to_string(run);
  if (!pass.nesting.empty() && pass.nesting.back() != "any")
    text += " on " + pass.nesting.back();
  return terminalSafe(text);
}

llvm::StringRef describeResult(const Step &step) {
  if (step.status != StepStatus::Ok)
    return toString(step.status);
  return step.changed ? "changed" : "";
}

void printTable(const TraceView &trace, StepRange listed, llvm::raw_ostream &out) {
  auto printRow = [&](auto index, auto result, auto lines, auto ops, auto time, auto pass) {
    out << llvm::formatv("{0,5}  {1,-7} {2,9} {3,9} {4,10}  {5}\n", index, result, lines, ops, time,
                         pass);
  };
  printRow("step", "", "lines", "ops", "time", "pass");
  llvm::StringMap<size_t> runs;
  std::string phase;
  for (const auto &step : trace.steps) {
    size_t run = ++runs[step->pass.label()];
    if (listed.empty() || listed.front() != step)
      continue;
    listed = listed.drop_front();
    if (std::string next = step->phase(); next != phase && !next.empty())
      out << "phase " << terminalSafe(phase = next) << '\n';
    printRow(step->index, describeResult(*step), step->lineCount,
             step->opCount ? std::to_string(step->opCount) : "",
             step->seconds > 0 ? llvm::formatv("{0:F1} ms", step->seconds * 1000).str() : "",
             describePass(step->pass, run));
  }
  if (size_t planned = trace.info->plan.size(); planned > trace.steps.size())
    out << llvm::formatv("{0} of {1} passes did not run.\n", planned - trace.steps.size(),
                         planned - 1);
}

class StepsCommand : public Command {
  void declare(Arguments &arguments) override {
    source.declare(arguments);
    arguments.add("--symbol", "S", symbol,
                  "List only the steps that change this function or symbol");
    arguments.addFlag("--json", json, "Print JSON, with options, statistics and diagnostics");
  }

  llvm::Expected<int> run() override {
    std::shared_ptr<const TraceView> trace;
    if (llvm::Error error = source.readAll().moveInto(trace))
      return error;
    if (symbol) {
      auto history = historyOf(*trace, *symbol);
      if (!history)
        return history.takeError();
      trace = std::make_shared<TraceView>(std::move(*history));
    }
    TraceView listed = *trace;
    llvm::erase_if(listed.steps, [&](const auto &step) {
      return symbol && !step->changed && (step->index || !step->lineCount);
    });
    if (json) {
      describeTrace(listed, llvm::outs());
      return exitSuccess;
    }
    printTable(*trace, listed.steps, llvm::outs());
    for (const auto &step : listed.steps)
      printMessages(*step, llvm::outs());
    printNotes(listed.steps, llvm::outs());
    return exitSuccess;
  }

  SourceArguments source;
  std::optional<std::string> symbol;
  bool json = false;
};

} // namespace

std::unique_ptr<Command> makeStepsCommand() { return std::make_unique<StepsCommand>(); }

} // namespace passlens
