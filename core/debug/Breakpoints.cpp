#include "core/debug/Breakpoints.h"

#include "core/debug/Conditions.h"
#include "core/support/Errors.h"

#include <array>

namespace passlens::debug {

std::string Breakpoint::describe() const {
  switch (trigger) {
  case Trigger::Pass:
    return subject + " has run";
  case Trigger::OpAppears:
    return subject + " appears";
  case Trigger::OpVanishes:
    return subject + " vanishes";
  case Trigger::TextAppears:
    return "/" + subject + "/ appears";
  case Trigger::TextVanishes:
    return "/" + subject + "/ vanishes";
  case Trigger::SymbolChanges:
    return (subject.starts_with('@') ? "" : "@") + subject + " changes";
  case Trigger::Diagnostic:
    return subject.empty() ? "a diagnostic is emitted" : "a diagnostic matches /" + subject + "/";
  }
  llvm_unreachable("unknown trigger");
}

llvm::Error Breakpoint::check() const { return makeCondition(*this).takeError(); }

llvm::StringRef toString(Trigger trigger) {
  return std::array{"pass",     "op-appears", "op-vanishes", "appears",
                    "vanishes", "changes",    "diagnostic"}[static_cast<size_t>(trigger)];
}

bool namesPass(llvm::StringRef subject, const PassInfo &pass, size_t run) {
  auto [name, ordinal] = subject.split('#');
  name.consume_front("--");
  return (name == pass.argument || name == pass.name) &&
         (ordinal.empty() || ordinal == std::to_string(run));
}

llvm::Expected<Outcome> runUntil(Session &session, llvm::ArrayRef<Breakpoint> breakpoints,
                                 size_t firstStep, const std::stop_token &stop,
                                 llvm::function_ref<void(size_t step)> onStep) {
  std::vector<std::unique_ptr<Condition>> conditions;
  for (const Breakpoint &breakpoint : breakpoints)
    if (llvm::Error error = makeCondition(breakpoint).moveInto(conditions.emplace_back()))
      return error;
  if (auto trace = firstStep ? session.reach(firstStep - 1, stop) : nullptr)
    for (const auto &condition : conditions)
      if (llvm::Error error = condition->startAfter(StepRange(trace->steps).take_front(firstStep)))
        return error;

  for (size_t index = firstStep; auto trace = session.reach(index, stop); ++index) {
    const Step &step = *trace->steps[index];
    if (onStep)
      onStep(index);
    for (auto [breakpoint, condition] : llvm::zip_equal(breakpoints, conditions)) {
      auto isMet = condition->test(step);
      if (!isMet)
        return isMet.takeError();
      if (*isMet)
        return Outcome{Hit{index, breakpoint, condition->evidence}};
    }
    if (step.status != StepStatus::Ok)
      return Outcome{Hit{index}};
  }
  if (SessionView view = session.view(); view.state == SessionState::Broken)
    return makeError("{0}", view.error);
  Outcome outcome;
  for (const auto &condition : conditions)
    if (std::string miss = condition->explainMiss();
        !miss.empty() && !llvm::is_contained(outcome.misses, miss))
      outcome.misses.push_back(std::move(miss));
  return outcome;
}

} // namespace passlens::debug
