#include "app/cli/Command.h"
#include "app/cli/Origin.h"
#include "app/cli/Reports.h"
#include "app/cli/SourceArguments.h"
#include "app/cli/StatusLine.h"
#include "core/reduce/Reduction.h"
#include "core/sources/Reproducer.h"
#include "core/sources/SourceFiles.h"
#include "core/support/Errors.h"
#include "core/support/Files.h"
#include "core/support/Text.h"

#include <csignal>

namespace passlens {
namespace {

using Clock = std::chrono::steady_clock;

/// At most this much work is lost if we are killed.
constexpr std::chrono::milliseconds savingInterval(250);
/// As a shell reports a command that a signal has ended.
constexpr int statusOfSignals = 128;

volatile std::sig_atomic_t interruption = 0;

class ReduceCommand : public Command {
  void declare(Arguments &arguments) override {
    source.declare(arguments);
    arguments.add("--step", "N", step,
                  "Reduce the IR that this pass was given, for this pass alone; try 'last'");
    arguments.addRequired("-o,--output", "FILE", output,
                          "Gets the smallest module so far, again and again; or '-'");
    arguments.addFlag("--json", wantsJson, "Report as JSON");
  }

  llvm::Expected<int> run() override {
    if (wantsJson && output == "-")
      return makeError("--json and '-o -' both need standard output; name a file");
    if (llvm::Error error = checkNotAnInput(output, filesRead(source.options)))
      return error;
    auto failing = step ? readStep() : readInput();
    if (!failing)
      return failing.takeError();
    if (writesReproducer)
      pipeline = failing->flags.pipeline;

    for (int signal : {SIGINT, SIGTERM, SIGHUP})
      if (std::signal(signal, [](int number) { interruption = number; }) == SIG_IGN)
        std::signal(signal, SIG_IGN);
    Clock::time_point start = Clock::now();
    auto reduction = reduce::reduceCase(
        *failing, [&](const reduce::Reduction &now) { follow(now); }, stop.get_token());
    showStatus("");
    if (!reduction)
      return reduction.takeError();
    if (reduction->module.empty())
      return makeFailure("stopped before anything was removed, so '{0}' is not written", output);
    if (llvm::Error error = save(*reduction))
      return error;
    report(*reduction, std::chrono::duration<double>(Clock::now() - start).count());
    if (!reduction->problem.empty())
      return makeFailure("{0}", reduction->problem);
    return interruption ? statusOfSignals + interruption : exitSuccess;
  }

  llvm::Expected<reduce::Case> readInput() {
    const SourceOptions &options = source.options;
    bool namesPasses = options.pipeline || !options.devices.empty();
    auto read = readSource(options.path, namesPasses, {});
    if (!read)
      return read.takeError();
    if (!std::holds_alternative<ModuleSource>(*read)) {
      if (!llvm::sys::fs::is_regular_file(options.path) &&
          !llvm::sys::fs::is_directory(options.path))
        return makeError("'{0}' holds steps, and can be read only once; add --step last",
                         options.path);
      return readStep();
    }
    std::optional<std::string> stored = namesPasses ? std::nullopt : findReproducerPipeline(*read);
    if (options.runsReproducer && !stored)
      return makeError("--run-reproducer needs a crash reproducer, and no --pipeline or --device");
    reduce::Case failing{std::get<ModuleSource>(std::move(*read)), options};
    if (stored) {
      failing.flags.pipeline = stored;
      failing.flags.confinesPasses = !options.runsReproducer;
      writesReproducer = true;
    }
    return failing;
  }

  llvm::Expected<reduce::Case> readStep() {
    auto origin = readOrigin(source.options, step.value_or("last"));
    if (!origin)
      return origin.takeError();
    auto index = chooseFailure(*origin->trace, step);
    if (!index)
      return index.takeError();
    writesReproducer = true;
    size_t first = 0;
    auto failing = reduce::isolateFailure(*origin, *index, first);
    if (failing && first < *index)
      llvm::errs() << "passlens: note: the pass does not fail alone, so those before it stay\n";
    return failing;
  }

  void follow(const reduce::Reduction &now) {
    if (interruption)
      stop.request_stop();
    if (now.status != StepStatus::Ok && !std::exchange(hasNamedFailure, true) && !wantsJson) {
      showStatus("");
      llvm::errs() << "Keeping this failure: " << terminalSafe(now.failure) << '\n';
    }
    showStatus(llvm::formatv("{0}: {1} of {2} ops left after {3} trials", now.activity, now.ops,
                             now.inputOps, now.trials));
    // A pipe or a terminal gets only the last.
    bool canBeReplaced =
        output != "-" && (llvm::sys::fs::is_regular_file(output) || !llvm::sys::fs::exists(output));
    // If it cannot be written, trying again at the end gives the error.
    if (canBeReplaced && Clock::now() > savedAt + savingInterval && llvm::errorToBool(save(now)))
      stop.request_stop();
  }

  llvm::Error save(const reduce::Reduction &reduction) {
    if (reduction.version == savedVersion)
      return llvm::Error::success();
    llvm::Error error = writeFile(output, filesRead(source.options), [&](llvm::raw_ostream &out) {
      out << (pipeline ? reduce::makeReproducer(reduction.module, *pipeline) : reduction.module);
      return llvm::Error::success();
    });
    if (!error)
      savedVersion = reduction.version;
    savedAt = Clock::now();
    return error;
  }

  void report(const reduce::Reduction &reduction, double seconds) const {
    bool isComplete = !interruption && reduction.problem.empty();
    if (wantsJson)
      return printJson({{"status", toString(reduction.status)},
                        {"failure", reduction.failure},
                        {"inputOps", reduction.inputOps},
                        {"ops", reduction.ops},
                        {"trials", reduction.trials},
                        {"seconds", seconds},
                        {"complete", isComplete},
                        {"confirmed", reduction.isConfirmed}});
    llvm::raw_ostream &out = output == "-" ? llvm::errs() : llvm::outs();
    out << terminalSafe(llvm::formatv("Reduced {0} in {1} trials and {2:F1} s{3}.\n",
                                      reduction.describeGain(), reduction.trials, seconds,
                                      output == "-" ? "" : ", and wrote '" + output + "'")
                            .str());
    if (!isComplete)
      out << "It was stopped early; reduce that file to go on.\n";
    if (!reduction.isConfirmed)
      out << "It is known to exceed only a shorter limit than yours.\n";
  }

  SourceArguments source;
  std::optional<std::string> step;
  std::string output;
  bool wantsJson = false;

  bool writesReproducer = false;
  /// To be written with the module.
  std::optional<std::string> pipeline;
  std::stop_source stop;
  bool hasNamedFailure = false;
  size_t savedVersion = 0;
  Clock::time_point savedAt;
};

} // namespace

std::unique_ptr<Command> makeReduceCommand() { return std::make_unique<ReduceCommand>(); }

} // namespace passlens
