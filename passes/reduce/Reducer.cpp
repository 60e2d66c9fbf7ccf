#include "passes/reduce/Reducer.h"

#include "core/support/Errors.h"
#include "passes/reduce/Search.h"
#include "passes/reduce/Trials.h"

#include <sys/resource.h>

namespace passlens::reduce {
namespace {

/// A trial that keeps a hang lasts for its whole limit, so the search starts with short ones.
constexpr double shortSeconds = 0.1;
constexpr uint64_t shortBytes = 64 << 20, mostShortBytes = 1 << 30;
/// By this much they grow when what they let through ends within the real ones.
constexpr unsigned growth = 4;
/// A trial may take this many times as long as the input did, and in any case this many seconds.
constexpr double slack = 10, leastSeconds = 3;
/// After this many trials with nothing kept, the way of printing may be what loses the failure.
constexpr uint64_t trialsBeforeDoubt = 8;
constexpr double bytesPerGiB = 1 << 30;

uint64_t ownPeakBytes() {
  rusage usage{};
  getrusage(RUSAGE_SELF, &usage);
  return static_cast<uint64_t>(usage.ru_maxrss) << 10;
}

class Reducer : public Subject {
public:
  Reducer(const ReductionJob &job, Trials &trials, llvm::raw_ostream &reports)
      : job(job), trials(trials), reports(reports),
        realLimits{job.timeout, job.timeout, static_cast<uint64_t>(job.memoryLimit * bytesPerGiB)} {
  }

  llvm::Error run() {
    if (llvm::Error error = tryInput())
      return error;
    do {
      search(*this);
      if (!isPrintingSettled)
        settlePrinting();
      if (!state.isConfirmed && !isOver())
        confirm();
    } while (obstacle.empty() && std::exchange(mustRestart, false) && restart());
    return obstacle.empty() ? llvm::Error::success() : makeFailure("{0}", obstacle);
  }

private:
  mlir::Operation *root() override { return *module; }
  bool isOver() const override { return mustRestart || !obstacle.empty(); }

  llvm::Error load(llvm::StringRef content) {
    module = nullptr;
    context = trials.makeContext();
    std::string complaints;
    {
      llvm::raw_string_ostream out(complaints);
      mlir::ScopedDiagnosticHandler handler(context.get(), [&](mlir::Diagnostic &diagnostic) {
        auto place = diagnostic.getLocation()->findInstanceOf<mlir::FileLineColLoc>();
        out << '\n';
        if (place)
          out << place.getFilename().str() << ':' << place.getLine() << ':' << place.getColumn()
              << ": ";
        out << diagnostic;
      });
      module = parse(content, job.name, *context);
    }
    if (!module)
      return makeError("only a valid module can be reduced, and '{0}' is none:{1}", job.name,
                       complaints);
    context->getDiagEngine().registerHandler([](mlir::Diagnostic &) {});
    size = measure(*module, std::numeric_limits<uint64_t>::max());
    return llvm::Error::success();
  }

  llvm::Error tryInput() {
    auto start = std::chrono::steady_clock::now();
    if (llvm::Error error = load(job.module))
      return error;
    std::chrono::duration<double> reading = std::chrono::steady_clock::now() - start;
    state.inputOps = state.ops = size.ops;
    report("Running the passes");
    if (trials.passCount() > 0)
      if (llvm::Error error =
              trials
                  .run(
                      {.module = *module, .lastPass = trials.passCount() - 1, .limits = realLimits})
                  .moveInto(wanted))
        return error;
    if (wanted.status == StepStatus::Ok)
      return makeFailure("no pass fails on '{0}', so there is nothing to reduce", job.name);
    state.status = wanted.status;
    state.failure = describe(wanted);

    limits = realLimits;
    limits.otherSeconds = std::max(leastSeconds, slack * (reading.count() + wanted.seconds));
    limits.seconds = std::min(job.timeout, limits.otherSeconds);
    if (wanted.status == StepStatus::Hung)
      limits.seconds = std::min(job.timeout, shortSeconds);
    if (uint64_t bytes = ownPeakBytes() + shortBytes; wanted.isOutOfMemory)
      limits.bytes = realLimits.bytes ? std::min(realLimits.bytes, bytes) : bytes;
    trials.prepareFor(*module);
    return llvm::Error::success();
  }

  std::string describe(const Outcome &outcome) const {
    std::string what = outcome.ending;
    if (outcome.status == StepStatus::Hung)
      what = llvm::formatv("did not end within the {0} s of --timeout", job.timeout);
    else if (outcome.isOutOfMemory)
      what = "needed more memory than --memory-limit";
    else if (outcome.status == StepStatus::Failed)
      what = outcome.message.empty() ? "failed without saying why" : "failed";
    llvm::StringRef message = llvm::StringRef(outcome.message).split('\n').first;
    return llvm::formatv("'{0}' {1}{2}{3}", trials.pass(outcome.pass).label(), what,
                         message.empty() ? "" : ": ", message);
  }

  /// Whether the failure stays. If so, the candidate is now the best.
  bool keeps(llvm::function_ref<void()> edit, const Limits &within) {
    ++state.trials;
    auto outcome = trials.run({*module, edit, printing, size, wanted.pass, within});
    if (!outcome)
      return fail(outcome.takeError());
    if (!state.isConfirmed)
      unconfirmedSeconds += outcome->seconds;
    if (!outcome->isSameFailure(wanted)) {
      trials.rememberAsUseless(outcome->hash);
      return false;
    }
    if (llvm::Error error = trials.lastText().moveInto(state.module))
      return fail(std::move(error));
    size = outcome->size;
    state.ops = size.ops;
    isPrintingSettled = true;
    state.isConfirmed = wanted.status == StepStatus::Hung ? within.seconds == realLimits.seconds
                                                          : within.bytes == realLimits.bytes;
    if (state.isConfirmed) {
      confirmed = state.module;
      unconfirmedSeconds = 0;
    }
    return true;
  }

  bool attempt(llvm::StringRef activity, Edit edit, Picker range) override {
    if (!isPrintingSettled && state.trials >= trialsBeforeDoubt)
      settlePrinting();
    // So no more than half the time goes into confirming, or is lost to a limit that is too short.
    if (!state.isConfirmed && unconfirmedSeconds > wanted.seconds)
      confirm();
    if (isOver())
      return false;
    auto apply = [&] { edit(range); };
    bool isKept = keeps(apply, limits);
    report(activity);
    if (isKept) {
      apply();
      trials.prepareFor(*module);
    }
    return isKept;
  }

  /// Finds the plainest way of printing that keeps the failure.
  void settlePrinting() {
    isPrintingSettled = true;
    for (bool hasLocations : {false, true})
      for (bool isGeneric : {false, true}) {
        printing = {isGeneric, hasLocations};
        if (isOver())
          return;
        if (!keeps({}, limits))
          continue;
        // The trials so far tell nothing about another way of printing.
        mustRestart = isGeneric || hasLocations;
        return report("Printing the input");
      }
    obstacle = state.failure + ", but not once the module has been printed and read again, so it "
                               "cannot be reduced; the failure may come and go, or depend on the "
                               "order of a value's uses";
  }

  void confirm() {
    report("Confirming");
    Limits within = realLimits;
    within.otherSeconds = limits.otherSeconds;
    if (keeps({}, within))
      return report("Confirming");
    limits.seconds = std::min(realLimits.seconds, limits.seconds * growth);
    if (limits.bytes != realLimits.bytes) {
      limits.bytes *= growth;
      if (limits.bytes > (realLimits.bytes ? realLimits.bytes : mostShortBytes))
        limits.bytes = realLimits.bytes;
    }
    mustRestart = true;
  }

  /// Goes back to the smallest module that is known to fail within the real limits.
  bool restart() {
    if (llvm::Error error = load(confirmed.empty() ? job.module : confirmed))
      return fail(std::move(error));
    trials.forget();
    trials.prepareFor(*module);
    state.ops = size.ops;
    state.module = print(*module, printing);
    state.isConfirmed = true;
    unconfirmedSeconds = 0;
    report("Starting again");
    return true;
  }

  bool fail(llvm::Error cause) {
    obstacle = llvm::toString(std::move(cause));
    return false;
  }

  void report(llvm::StringRef activity) {
    state.activity = activity;
    writeReport(state, reports);
    state.module.clear();
  }

  const ReductionJob &job;
  Trials &trials;
  llvm::raw_ostream &reports;
  const Limits realLimits;
  Limits limits;
  Outcome wanted;

  std::unique_ptr<mlir::MLIRContext> context;
  mlir::OwningOpRef<mlir::Operation *> module;
  Size size;
  Printing printing;
  bool isPrintingSettled = false;
  std::string confirmed;
  double unconfirmedSeconds = 0;
  bool mustRestart = false;
  ReductionReport state;
  std::string obstacle;
};

} // namespace

llvm::Error reduceModule(const ReductionJob &job, const mlir::DialectRegistry &registry,
                         llvm::raw_ostream &reports) {
  auto pipeline = recorder::splitPipeline(job.pipeline, job.devices);
  if (!pipeline)
    return pipeline.takeError();
  auto trials = Trials::create(registry, std::move(*pipeline), job.name, job.isConfined);
  if (!trials)
    return trials.takeError();
  return Reducer(job, **trials, reports).run();
}

} // namespace passlens::reduce
