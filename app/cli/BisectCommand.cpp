#include "app/cli/Command.h"
#include "app/cli/Origin.h"
#include "app/cli/Reports.h"
#include "app/cli/SourceArguments.h"
#include "app/cli/StatusLine.h"
#include "core/reduce/Bisection.h"
#include "core/runtime/RunFlags.h"
#include "core/support/Errors.h"
#include "core/support/Text.h"

namespace passlens {
namespace {

nlohmann::json describe(const reduce::Bisection &found, const TraceView &trace) {
  auto name = [&](size_t step) {
    return nlohmann::json{{"step", step}, {"argument", trace.steps[step]->pass.argument}};
  };
  nlohmann::json probes = nlohmann::json::array();
  for (const reduce::Probe &probe : found.probes) {
    probes.push_back(name(probe.step));
    probes.back().update({{"verdict", toString(probe.verdict)}, {"detail", probe.detail}});
  }
  return {{"firstChange", found.suspects.size() == 1 ? name(found.suspects.front()) : nullptr},
          {"suspects", found.suspects},
          {"probes", probes}};
}

void print(const reduce::Bisection &found, const TraceView &trace) {
  std::string text;
  for (const reduce::Probe &probe : found.probes)
    text += llvm::formatv("{0,-10} {1}{2}{3}\n", toString(probe.verdict),
                          nameStep(*trace.steps[probe.step]), probe.detail.empty() ? "" : ": ",
                          probe.detail);
  text += "\n" + found.headline(trace) + ".\n";
  if (std::string more = found.explanation(trace); !more.empty())
    text += more + "\n";
  if (found.suspects.size() == 1)
    text += llvm::formatv("'diff --step {0}' shows what it changed, and 'run --step {0} "
                          "--no-optimize' runs it.\n",
                          found.suspects.front());
  llvm::outs() << terminalSafe(text);
}

class BisectCommand : public Command {
  void declare(Arguments &arguments) override {
    source.declare(arguments);
    runtime::addBisectFlags(arguments.app(), options);
    arguments.addFlag("--every-step", triesEveryStep,
                      "Try the steps in order, which also finds a change that is undone later");
  }

  llvm::Expected<int> run() override {
    auto readsStandardInput = [](llvm::StringRef value) { return value.ends_with("@-"); };
    if (llvm::any_of(options.inputs, readsStandardInput))
      return makeError("each step needs the inputs again, so they cannot come from standard "
                       "input; put them in a file");
    options.randomInputs |= options.inputs.empty() && !options.tests;
    bool wantsJson = std::exchange(options.json, false);
    auto origin = readOriginToRun(source.options, "last");
    if (!origin)
      return origin.takeError();
    const TraceView &trace = *origin->trace;
    if (const Step *failure = trace.failure())
      printMessages(*failure, llvm::errs());

    auto found =
        reduce::bisect(*origin, options, triesEveryStep, [&](const reduce::Bisection &now) {
          showStatus("Running " + nameStep(*trace.steps[*now.trying]));
        });
    showStatus("");
    if (!found)
      return found.takeError();
    if (wantsJson)
      printJson(describe(*found, trace));
    else
      print(*found, trace);
    bool hasCompared =
        llvm::is_contained(llvm::map_range(found->probes, std::mem_fn(&reduce::Probe::verdict)),
                           reduce::Probe::Verdict::Same);
    return found->suspects.empty() && (hasCompared || !trace.failure()) ? exitSuccess : exitFailure;
  }

  SourceArguments source;
  runtime::RunOptions options{.rtol = reduce::defaultRelativeTolerance};
  bool triesEveryStep = false;
};

} // namespace

std::unique_ptr<Command> makeBisectCommand() { return std::make_unique<BisectCommand>(); }

} // namespace passlens
