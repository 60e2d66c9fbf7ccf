#include "app/cli/Reports.h"

#include "core/support/Text.h"
#include "core/worker/Json.h"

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
    text += diagnostic.str();
    // In step 0 that is the line of the input, which the location gives.
    if (diagnostic.line && step.index)
      text += llvm::formatv("  at line {0} of 'show --step {1}'\n", diagnostic.line, step.index);
  }
  out << terminalSafe(text);
}

void printJson(const nlohmann::json &json) { llvm::outs() << dumpJson(json, 2) << '\n'; }

} // namespace passlens
