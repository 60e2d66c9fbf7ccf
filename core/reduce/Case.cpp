#include "core/reduce/Case.h"

#include "core/support/Errors.h"
#include "core/trace/PassInput.h"
#include "core/worker/PipelineText.h"

#include "llvm/ADT/StringExtras.h"

namespace passlens::reduce {
namespace {

/// Without `--timeout`, a pass that ended when it was recorded gets this much longer.
constexpr double leastSeconds = 30, slack = 10;
/// A file may lower the limit on memory, but cannot have us take the whole machine.
constexpr double mostStoredGiB = 4;

/// A trace does not hold the flags that it was recorded with.
void adoptLimits(const Step &step, SourceOptions &flags) {
  if (flags.timeout == 0)
    flags.timeout = step.status == StepStatus::Hung
                        ? std::clamp(std::round(step.seconds * 10) / 10, 0.1, leastSeconds)
                        : std::max(leastSeconds, slack * step.seconds);
  if (flags.memoryLimit > 0 || step.diagnostics.empty())
    return;
  llvm::StringRef message = step.diagnostics.back().message;
  if (double stored = 0; message.consume_back(" GiB of --memory-limit") &&
                         llvm::to_float(message.rsplit(' ').second, stored) && stored > 0)
    flags.memoryLimit = stored <= mostStoredGiB ? stored : 0;
}

} // namespace

llvm::Expected<Case> caseOfSteps(const Origin &origin, size_t first, size_t last) {
  if (first == 0)
    return makeError("step 0 is the input, and no pass has run on it; choose a later step");
  StepRange steps = origin.trace->steps;
  std::vector<PassInfo> passes;
  for (const auto &step : steps.slice(first, last + 1 - first)) {
    if (step->pass.argument.empty())
      return makeError("the source does not give the flag of '{0}', so no pipeline can name it; a "
                       "log has it with --mlir-print-ir-before-all",
                       step->pass.name);
    passes.push_back(step->pass);
  }
  Case found{{"step " + std::to_string(first - 1)}, origin.flags};
  if (llvm::Error error = readPassInput(*steps[first - 1]).moveInto(found.module.content))
    return error;
  found.flags.pipeline = spellPipeline(passes);
  found.flags.devices.clear();
  found.flags.confinesPasses |= !origin.hasOwnPasses;
  adoptLimits(*steps[last], found.flags);
  return found;
}

std::string makeReproducer(std::string module, llvm::StringRef pipeline) {
  std::string entry = "    mlir_reproducer: {\n      pipeline: \"";
  llvm::raw_string_ostream out(entry);
  llvm::printEscapedString(pipeline, out);
  out << "\",\n      disable_threading: false,\n      verify_each: true\n    }";
  constexpr llvm::StringLiteral external = "\n  external_resources: {\n", entryEnd = "\n    }";
  std::string section = external.str() + entry + "\n  }";

  constexpr size_t none = std::string::npos;
  size_t start = module.rfind("\n{-#\n"), end = module.rfind("\n#-}");
  if (start == none || end == none || end < start)
    return (llvm::StringRef(module).rtrim() + "\n\n{-#" + section + "\n#-}\n").str();
  if (size_t old = module.find("\n    mlir_reproducer: {", start); old != none)
    if (size_t oldEnd = module.find(entryEnd, old); oldEnd != none)
      return module.replace(old, oldEnd + entryEnd.size() - old, "\n" + entry);
  if (size_t others = module.find(external, start); others != none)
    return module.insert(others + external.size(), entry + ",\n");
  return module.insert(end, "," + section);
}

} // namespace passlens::reduce
