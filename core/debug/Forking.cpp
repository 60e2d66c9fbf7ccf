#include "core/debug/Forking.h"

#include "core/support/Errors.h"

namespace passlens::debug {

using llvm::StringRef;

std::vector<PassInfo> listSteps(const TraceView &trace, size_t step) {
  if (trace.info->plan.size() >= trace.steps.size())
    return trace.info->plan;
  std::vector<PassInfo> passes;
  for (const auto &other : trace.steps)
    if (other->index <= step || other->compilation == trace.steps[step]->compilation)
      passes.push_back(other->pass);
  return passes;
}

Fork forkAt(const SessionView &run, size_t step) {
  Fork fork{.parent = run.trace,
            .sharedSteps = step + (run.trace->steps[step]->status == StepStatus::Ok),
            .hasOwnPasses = run.hasOwnPasses};
  std::vector<PassInfo> all = listSteps(*run.trace, step);
  for (PassInfo &pass : llvm::drop_begin(all, std::max<size_t>(fork.sharedSteps, 1)))
    if (!startsFork(pass))
      fork.passes.push_back(std::move(pass));
  return fork;
}

const Step &editedStep(const Fork &fork) {
  return *fork.parent->steps[std::max<size_t>(fork.sharedSteps, 1) - 1];
}

llvm::Expected<std::string> restoreConstants(const Step &step, StringRef edited) {
  constexpr StringRef kFoldStart = "\"... ";
  auto foldAt = [](StringRef text, size_t start) {
    return text.slice(start, llvm::SaturatingAdd<size_t>(text.find('"', start + 1), 1));
  };
  auto snapshot = step.snapshot();
  if (!snapshot)
    return snapshot.takeError();
  llvm::StringMap<std::string> constants;
  for (const Snapshot::UnitPtr &unit : (*snapshot)->units()) {
    if (unit->literals.empty())
      continue;
    std::string folded, full;
    if (llvm::Error error = (*snapshot)->text(*unit, Literals::Folded).moveInto(folded))
      return error;
    if (llvm::Error error = (*snapshot)->text(*unit, Literals::Full).moveInto(full))
      return error;
    size_t foldedBefore = 0, fullBefore = 0;
    for (const Literal &literal : unit->literals) {
      StringRef fold = foldAt(folded, literal.offset + foldedBefore);
      constants[fold] = StringRef(full).substr(literal.offset + fullBefore, literal.size);
      foldedBefore += fold.size();
      fullBefore += literal.size;
    }
  }

  std::string restored;
  for (size_t start = 0; (start = edited.find(kFoldStart)) != StringRef::npos;) {
    auto constant = constants.find(foldAt(edited, start));
    bool isKnown = constant != constants.end();
    restored += edited.take_front(start);
    restored += isKnown ? StringRef(constant->second) : kFoldStart;
    edited = edited.drop_front(start + (isKnown ? constant->first() : kFoldStart).size());
  }
  return restored += edited;
}

llvm::Expected<std::vector<Diagnostic>> tryFork(const SourceOptions &options,
                                                const std::stop_token &stop) {
  SourceOptions trial = options;
  trial.recordTo.reset();
  Session session(std::move(trial));
  std::shared_ptr<const TraceView> trace = session.reach(0, stop);
  if (!trace)
    return makeError("{0}", stop.stop_requested() ? "cancelled" : session.view().error);
  const Step &input = *trace->steps.back();
  std::vector<Diagnostic> errors;
  if (input.status != StepStatus::Ok)
    llvm::copy_if(input.diagnostics, std::back_inserter(errors),
                  [](const Diagnostic &found) { return found.severity == Severity::Error; });
  return errors;
}

} // namespace passlens::debug
