#include "app/cli/Command.h"
#include "app/cli/Reports.h"
#include "app/cli/SourceArguments.h"
#include "app/cli/WatchedSession.h"
#include "core/debug/Breakpoints.h"
#include "core/support/Errors.h"
#include "core/support/Text.h"

#include <nlohmann/json.hpp>

namespace passlens {
namespace {

using debug::Trigger;

struct TriggerFlag {
  Trigger trigger;
  const char *name, *placeholder, *help;
  std::vector<std::string> subjects;
};

nlohmann::json toJson(const debug::Outcome &outcome, const TraceView &trace) {
  const std::optional<debug::Hit> &hit = outcome.hit;
  nlohmann::json json{{"met", hit && hit->breakpoint},
                      {"condition", nullptr},
                      {"evidence", nullptr},
                      {"misses", outcome.misses}};
  const Step &step = hit ? *trace.steps[hit->step] : *trace.steps.back();
  json["step"] = step.index;
  json["argument"] = step.pass.label();
  json["status"] = toString(step.status);
  if (hit && hit->breakpoint)
    json["condition"] = {{"kind", toString(hit->breakpoint->trigger)},
                         {"subject", hit->breakpoint->subject}};
  if (hit && hit->evidence)
    json["evidence"] = {{"step", hit->evidence->step},
                        {"line", hit->evidence->line + 1},
                        {"text", hit->evidence->text}};
  return json;
}

void print(const debug::Outcome &outcome, const TraceView &trace, llvm::raw_ostream &out) {
  if (!outcome.hit) {
    out << "Came to the end, at " << nameStep(*trace.steps.back()) << ", without stopping.\n";
    for (const std::string &miss : outcome.misses)
      out << terminalSafe(miss) << '\n';
    return;
  }
  const auto &[index, breakpoint, evidence] = *outcome.hit;
  const Step &step = *trace.steps[index];
  out << "Stopped at " << nameStep(step) << ": "
      << (breakpoint ? terminalSafe(breakpoint->describe()) : "it " + toString(step.status).str())
      << ".\n";
  if (!breakpoint || breakpoint->trigger == Trigger::Diagnostic || step.status != StepStatus::Ok)
    printMessages(step, out);
  else if (evidence)
    out << llvm::formatv("  line {0} of step {1}: {2}\n", evidence->line + 1, evidence->step,
                         terminalSafe(evidence->text));
}

class UntilCommand : public Command {
  void declare(Arguments &arguments) override {
    source.declareOptional(arguments);
    for (TriggerFlag &flag : flags)
      arguments.add(flag.name, flag.placeholder, flag.subjects, flag.help);
    arguments.addFlag("--any-diagnostic", anyDiagnostic,
                      "Stop at the first error, warning or remark");
    arguments.add("--after", "N", after, "Look only at the steps after this one, to go on from it");
    arguments.add("-o,--output", "FILE", output, "Save the steps that have run as a trace");
    arguments.addFlag("--json", json, "Print JSON");
    arguments.setFooter("It stops at the first condition that is met, or at a pass that fails, and "
                        "runs no pass after that.\nThe exit status is 0 if a condition was met, "
                        "and 1 if none was.");
  }

  llvm::Expected<std::vector<debug::Breakpoint>> listBreakpoints() const {
    std::vector<debug::Breakpoint> breakpoints;
    for (const TriggerFlag &flag : flags)
      for (const std::string &subject : flag.subjects)
        if (llvm::Error error = breakpoints.emplace_back(flag.trigger, subject).check())
          return makeError("{0}: {1}", flag.name, llvm::toString(std::move(error)));
    if (anyDiagnostic)
      breakpoints.push_back({Trigger::Diagnostic});
    if (breakpoints.empty())
      return makeError("say when to stop, such as with --pass, --op-appears or --changes; see "
                       "'passlens until --help'");
    return breakpoints;
  }

  /// Refuses at once what would else cost a whole run to find out.
  llvm::Expected<size_t> findFirstStep(Session &session) const {
    std::shared_ptr<const TraceView> trace = session.reach(0);
    if (!trace)
      return makeError("{0}", session.wait().error);
    if (llvm::Error error = checkFlagsApplied(source.options, *trace->info))
      return error;
    const std::vector<PassInfo> &plan = trace->info->plan;
    bool knowsPasses = plan.size() > 1;
    for (llvm::StringRef subject : flags.front().subjects)
      if (knowsPasses && llvm::none_of(plan, [&](const PassInfo &pass) {
            return debug::namesPass(subject.split('#').first, pass, 1);
          }))
        return makeError("the pipeline has no pass '{0}'; 'passlens steps' lists them", subject);
    if (!after)
      return 0;
    auto index = knowsPasses ? trace->findPlanned(*after) : session.wait().trace->findStep(*after);
    return index ? llvm::Expected<size_t>(*index + 1) : index.takeError();
  }

  llvm::Expected<int> run() override {
    if (source.options.command.empty() && source.options.path.empty())
      return makeError("SOURCE or '-- TOOL ARGS...' is required; see 'passlens until --help'");
    if (llvm::Error error = source.checkOneSource())
      return error;
    auto breakpoints = listBreakpoints();
    if (!breakpoints)
      return breakpoints.takeError();
    source.options.reservesStdout = true;
    source.options.recordTo = output;

    debug::Outcome outcome;
    std::shared_ptr<const TraceView> trace;
    {
      WatchedSession watched(source.options);
      auto first = findFirstStep(watched.session);
      if (!first)
        return first.takeError();
      if (llvm::Error error = runUntil(watched.session, *breakpoints, *first).moveInto(outcome))
        return error;
      trace = watched.session.view().trace;
      // This ends the reading of a log, which then completes the output.
      watched.session.cancel();
      if (SessionView end = watched.session.wait(); end.state == SessionState::Broken)
        return makeError("{0}", end.error);
    }
    if (outcome.hit)
      printNotes(trace->steps[outcome.hit->step], llvm::errs());
    if (json)
      printJson(toJson(outcome, *trace));
    else
      print(outcome, *trace, llvm::outs());
    return outcome.hit && outcome.hit->breakpoint ? exitSuccess : exitFailure;
  }

  SourceArguments source;
  std::vector<TriggerFlag> flags{
      {Trigger::Pass, "--pass", "P", "Stop after this pass: 'cse', or 'cse#2' for its second run"},
      {Trigger::OpAppears, "--op-appears", "OP",
       "Stop when there comes to be such an op: 'scf.for', 'scf' or 'scf.f*'"},
      {Trigger::OpVanishes, "--op-vanishes", "OP", "Stop when the last such op is gone"},
      {Trigger::TextAppears, "--appears", "REGEX", "Stop when a line comes to match, as in 'find'"},
      {Trigger::TextVanishes, "--vanishes", "REGEX", "Stop when the last such line is gone"},
      {Trigger::SymbolChanges, "--changes", "SYMBOL",
       "Stop when this function or symbol is made, changed or erased"},
      {Trigger::Diagnostic, "--diagnostic", "REGEX",
       "Stop at a diagnostic that matches, as 'warning: MESSAGE'"}};
  bool anyDiagnostic = false, json = false;
  std::optional<std::string> after, output;
};

} // namespace

std::unique_ptr<Command> makeUntilCommand() { return std::make_unique<UntilCommand>(); }

} // namespace passlens
