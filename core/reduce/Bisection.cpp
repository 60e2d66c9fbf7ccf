#include "core/reduce/Bisection.h"

#include "core/history/StepLinks.h"
#include "core/reduce/Behaviour.h"
#include "core/reduce/SnapshotCompiler.h"
#include "core/support/Errors.h"

#include <ranges>

namespace passlens::reduce {
namespace {

using Verdict = Probe::Verdict;

/// So few are tried in order, which also finds a change that a later pass undoes.
constexpr size_t fewSteps = 8;
/// Without `--timeout`, a program hangs if it takes this much longer than the reference.
constexpr double leastSeconds = 10, slack = 20;

std::string nameOf(const TraceView &trace, size_t step) {
  return llvm::formatv("{0} ({1})", step, trace.steps[step]->pass.label());
}

/// The first diagnostic, without its place in a text that the user does not have before them.
std::string shorten(llvm::Error error) {
  std::string text = llvm::toString(std::move(error));
  llvm::StringRef reason = llvm::StringRef(text).split("error: ").second;
  if (reason.empty())
    reason = llvm::StringRef(text).split(":\n").second;
  return (reason.empty() ? llvm::StringRef(text) : reason).split('\n').first.str();
}

class Prober {
public:
  Prober(const SnapshotCompiler &compiler, runtime::RunOptions options, double timeout,
         const std::stop_token &stop)
      : compiler(compiler), options(std::move(options)), timeout(timeout), stop(stop) {}

  llvm::Expected<Probe> probe(const Step &tried) {
    size_t step = tried.index;
    auto snapshot = tried.snapshot();
    if (!snapshot)
      return snapshot.takeError();
    auto compiled = compiler.compile(step, {.optimizes = false, .mayUseLaterPasses = false}, stop);
    if (!compiled && (stop.stop_requested() || !compiled.errorIsA<Failure>()))
      return compiled.takeError();
    if (!compiled)
      return Probe{step, Verdict::Skipped,
                   "it cannot be lowered: " + shorten(compiled.takeError())};
    auto behaviour = observe(compiled->program, options, timeout, stop);
    if (!behaviour && !stop.stop_requested() && history::hasGaps(**snapshot)) {
      llvm::consumeError(behaviour.takeError());
      return Probe{step, Verdict::Skipped, "the log does not show all of its IR"};
    }
    if (!behaviour && (stop.stop_requested() || !reference))
      return behaviour.takeError();
    if (!behaviour)
      return Probe{step, Verdict::Skipped,
                   "it cannot be called: " + shorten(behaviour.takeError())};
    if (!reference)
      return adopt(step, std::move(*behaviour));
    if (!areComparable(*behaviour, *reference))
      return Probe{step, Verdict::Skipped, "the function has other arguments or results"};
    // The runner has compared the results with those that were given.
    if (!options.expected.empty())
      behaviour->report.results.clear();
    std::optional<std::string> difference =
        findDifference(*behaviour, *reference, {options.atol, options.rtol});
    return Probe{step, difference ? Verdict::Differs : Verdict::Same, difference.value_or("")};
  }

  /// Whether a crash is the only difference that could show.
  bool seesNothing() const {
    return reference && reference->report.results.empty() && reference->report.printed.empty() &&
           reference->report.checksRun == 0;
  }

private:
  llvm::Expected<Probe> adopt(size_t step, Behaviour behaviour) {
    std::string trouble = behaviour.accident;
    if (!behaviour.report.failures.empty())
      trouble = behaviour.report.failures.front();
    if (!behaviour.accident.empty() || (!options.expected.empty() && !trouble.empty()))
      return makeFailure("step {0}, the first that can be run, is wrong already: {1}", step,
                         trouble);
    // Lowering may add public functions.
    options.function = behaviour.report.function;
    if (timeout == 0)
      timeout = std::max(leastSeconds, slack * behaviour.seconds);
    reference = std::move(behaviour);
    return Probe{step, Verdict::Reference, trouble};
  }

  const SnapshotCompiler &compiler;
  runtime::RunOptions options;
  double timeout;
  const std::stop_token &stop;
  std::optional<Behaviour> reference;
};

} // namespace

llvm::StringRef toString(Verdict verdict) {
  return std::array{"reference", "same", "differs", "skipped"}[static_cast<size_t>(verdict)];
}

const Probe *Bisection::find(size_t step) const {
  auto found = std::ranges::find(probes, step, &Probe::step);
  return found == probes.end() ? nullptr : &*found;
}

std::string Bisection::headline(const TraceView &trace) const {
  if (suspects.size() == 1)
    return "Step " + nameOf(trace, suspects.front()) + " is the first to change the result";
  if (!suspects.empty())
    return "One of the steps from " + nameOf(trace, suspects.front()) + " to " +
           nameOf(trace, suspects.back()) + " changes the result";
  auto [first, last] = std::ranges::minmax(probes | std::views::filter([](const Probe &one) {
                                             return one.verdict != Verdict::Skipped;
                                           }) |
                                           std::views::transform(&Probe::step));
  if (first == last)
    return "Only step " + nameOf(trace, first) + " has a result, so there is nothing to compare";
  return "Step " + nameOf(trace, last) + " has the same result as step " + nameOf(trace, first);
}

std::string Bisection::explanation(const TraceView &trace) const {
  std::vector<std::string> sentences;
  if (!suspects.empty()) {
    sentences.push_back(find(suspects.back())->detail + ".");
    sentences.back().front() = llvm::toUpper(sentences.back().front());
  }
  if (suspects.size() > 1)
    sentences.emplace_back("All but the last of them were skipped.");
  if (suspects.empty()) {
    const Probe &last = *std::ranges::max_element(probes, {}, &Probe::step);
    if (last.verdict == Verdict::Skipped)
      sentences.emplace_back("The later steps were skipped, so a change there is not seen.");
    if (const Step *failure = trace.failure())
      sentences.push_back("The run ends where step " + nameOf(trace, failure->index) + " " +
                          passlens::toString(failure->status).str() + ".");
    if (llvm::any_of(trace.steps, [](const auto &step) {
          return llvm::StringRef(step->pass.argument).starts_with("passlens-");
        }))
      sentences.emplace_back("The built-in passes that lowering needs ran for every step, so a "
                             "fault in one of them does not show; 'verify' looks for those.");
  }
  return llvm::join(sentences, " ");
}

llvm::Expected<Bisection> searchSteps(llvm::ArrayRef<size_t> steps, bool triesEveryStep,
                                      llvm::function_ref<llvm::Expected<Probe>(size_t)> probe,
                                      OnProbe onProgress) {
  Bisection found;
  bool isInOrder = triesEveryStep || steps.size() <= fewSteps;
  std::optional<size_t> same, differs;
  auto isOpen = [&](size_t step) {
    return (!same || step > *same) && (!differs || step < *differs);
  };
  while (true) {
    std::vector<size_t> open;
    llvm::copy_if(steps, std::back_inserter(open),
                  [&](size_t step) { return isOpen(step) && !found.find(step); });
    if (open.empty())
      break;
    size_t step = isInOrder || !same ? open.front() : differs ? open[open.size() / 2] : open.back();
    found.trying = step;
    onProgress(found);
    auto result = probe(step);
    if (!result)
      return result.takeError();
    if (result->verdict != Verdict::Skipped)
      (result->verdict == Verdict::Differs ? differs : same) = step;
    found.probes.push_back(std::move(*result));
  }
  found.trying.reset();
  if (!same)
    return makeFailure("no step can be run; of step {0}, {1}", found.probes.front().step,
                       found.probes.front().detail);
  if (differs)
    llvm::copy_if(steps, std::back_inserter(found.suspects),
                  [&](size_t step) { return step > *same && step <= *differs; });
  return found;
}

llvm::Expected<Bisection> bisect(const Origin &origin, runtime::RunOptions options,
                                 bool triesEveryStep, OnProbe onProgress,
                                 const std::stop_token &stop) {
  std::vector<size_t> steps;
  // A later compilation of a log is another program.
  for (const auto &step : origin.trace->steps)
    if (step->status == StepStatus::Ok && step->compilation == 1 && (step->changed || !step->index))
      steps.push_back(step->index);
  if (steps.empty())
    return makeFailure("the input is not a valid module, so there is nothing to run");
  auto compiler = SnapshotCompiler::create(origin, stop);
  if (!compiler)
    return compiler.takeError();
  Prober prober(*compiler, std::move(options), origin.flags.timeout, stop);
  auto found = searchSteps(
      steps, triesEveryStep, [&](size_t step) { return prober.probe(*origin.trace->steps[step]); },
      onProgress);
  if (found && found->suspects.empty() && prober.seesNothing())
    return makeFailure("the function returns, prints and checks nothing, so there is nothing to "
                       "compare; choose another with --function");
  return found;
}

} // namespace passlens::reduce
