#include "app/cli/Reports.h"

#include "core/support/Text.h"
#include "core/worker/Json.h"

#include "llvm/ADT/MapVector.h"

#include <nlohmann/json.hpp>

namespace passlens {

std::string nameStep(const Step &step) {
  return terminalSafe(llvm::formatv("step {0} ({1})", step.index, step.pass.label()).str());
}

void printMessages(const Step &step, llvm::raw_ostream &out) {
  bool failed = step.status != StepStatus::Ok;
  if (!failed && step.diagnostics.empty() && step.output.empty())
    return;
  std::string text = nameStep(step);
  if (failed)
    text += " " + toString(step.status).str();
  if (!step.failedOn.empty())
    text += " in @" + step.failedOn;
  text += ":\n" + step.output;
  if (!text.ends_with('\n'))
    text += '\n';
  for (const Diagnostic &diagnostic : step.diagnostics) {
    // Those of a log were read from its output.
    if (!diagnostic.line && step.output.find(": " + diagnostic.message + "\n") != std::string::npos)
      continue;
    text += diagnostic.str();
    // In step 0 that is the line of the input, which the location gives.
    if (diagnostic.line && step.index)
      text += llvm::formatv("  at line {0} of 'show --step {1}'\n", diagnostic.line, step.index);
  }
  out << terminalSafe(text);
}

void printNotes(StepRange steps, llvm::raw_ostream &out) {
  using Runs = std::vector<std::pair<size_t, size_t>>;
  llvm::MapVector<llvm::StringRef, Runs> byNote;
  for (const auto &step : steps)
    for (const std::string &note : step->notes) {
      Runs &runs = byNote[note];
      if (runs.empty() || runs.back().second + 1 < step->index)
        runs.emplace_back(step->index, 0);
      runs.back().second = step->index;
    }
  for (const auto &[note, runs] : byNote) {
    out << (runs.front().first == runs.back().second ? "note on step " : "note on steps ");
    llvm::ListSeparator separator;
    for (auto [first, last] : runs)
      out << separator << first << (first == last ? "" : "-" + std::to_string(last));
    out << ": " << terminalSafe(note) << '\n';
  }
}

bool wantsColour() {
  return llvm::outs().has_colors() && llvm::StringRef(std::getenv("NO_COLOR")).empty();
}

void printJson(const nlohmann::json &json) { llvm::outs() << dumpJson(json, 2) << '\n'; }

} // namespace passlens
