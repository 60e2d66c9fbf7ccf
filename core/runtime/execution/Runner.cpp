#include "core/runtime/execution/Runner.h"

#include "core/runtime/execution/Call.h"
#include "core/runtime/values/Compare.h"
#include "core/runtime/values/ValueFlags.h"
#include "core/runtime/verify/Verifier.h"
#include "core/support/Errors.h"

#include <chrono>

namespace passlens::runtime {

namespace {

constexpr std::chrono::seconds benchmarkTime{1};
constexpr size_t fewestBenchmarkRuns = 5;
constexpr size_t mostBenchmarkRuns = 100000;

bool isTest(const Function &function) {
  return function.entry && function.signature.arguments.empty();
}

class Runner {
public:
  Runner(const Program &program, const RunOptions &options, Libraries &libraries, RunReport &report)
      : program(program), options(options), devices(builtinDrivers(options.threads)),
        context(devices, libraries), report(report) {
    if (options.verify.enabled)
      context.verifier = &verifier.emplace(options.verify);
  }

  llvm::Error runTests() {
    if (llvm::none_of(program.functions, isTest))
      return makeError("--tests runs the public functions that have no arguments, and there is "
                       "none; use --function and --input");
    if (initialize())
      for (const Function &test : llvm::make_filter_range(program.functions, isTest)) {
        uint64_t failedBefore = context.checksFailed;
        bool returned = callPlain(test);
        report.tests.push_back(
            {test.signature.name, returned && context.checksFailed == failedBefore});
        if (foundFault())
          break;
      }
    recordTotals();
    return llvm::Error::success();
  }

  llvm::Error runFunction(const Function &function) {
    report.function = function.signature.name;
    std::vector<ValueType> answers = answerTypes(function.signature);
    if (options.outputs.size() > answers.size())
      return makeError("{0} has {1} result(s), but there are {2} --output flags",
                       function.signature.str(), answers.size(), options.outputs.size());
    auto inputs = readInputs(function.signature, options.inputs, options.randomInputs);
    if (!inputs)
      return inputs.takeError();
    auto expected = readExpected(answers, options.expected);
    if (!expected)
      return expected.takeError();
    llvm::Expected<Call> call = Call::prepare(context, function, std::move(*inputs));
    if (!call)
      return call.takeError();

    bool returned = initialize() && invoke(*call, report.seconds);
    if (returned && !verifier)
      if (llvm::Error error = call->results().moveInto(report.results))
        return error;
    recordTotals();
    if (!returned)
      return llvm::Error::success();
    compareResults(*expected);
    if (llvm::Error error = writeOutputs(options.outputs, report.results))
      return error;
    if (options.benchmark)
      if (llvm::Error error = benchmark(*call))
        return error;
    call->releaseTensors();
    return llvm::Error::success();
  }

private:
  bool foundFault() const { return verifier && verifier->outcome.fault; }

  /// Adds the call's time to `seconds`. Gives whether it returned.
  bool invoke(Call &call, double &seconds) {
    llvm::Expected<double> elapsed = call.invoke();
    llvm::append_range(report.failures,
                       llvm::drop_begin(context.checkMessages, reportedCheckMessages));
    reportedCheckMessages = context.checkMessages.size();
    if (!elapsed) {
      std::string failure = toString(elapsed.takeError());
      if (!foundFault())
        report.failures.push_back(failure);
      return false;
    }
    seconds += *elapsed;
    return true;
  }

  /// Calls a function that has no arguments, and drops its results.
  bool callPlain(const Function &function) {
    Call call = llvm::cantFail(Call::prepare(context, function, {}));
    bool returned = invoke(call, report.seconds);
    if (returned)
      call.releaseResults();
    return returned;
  }

  bool initialize() {
    devices.recordTimelines(options.timeline);
    bool returned = !program.initializer.entry || callPlain(program.initializer);
    report.seconds = 0;
    return returned;
  }

  void recordTotals() {
    if (uint64_t unlisted = context.checksFailed - reportedCheckMessages)
      report.failures.push_back(llvm::formatv("{0} more checks failed", unlisted));
    devices.recordTimelines(false);
    report.devices = devices.used();
    report.checksRun = context.checksRun;
    report.dispatchesRun = context.dispatchesRun;
    report.peakBytes = Buffer::peakBytes();
    if (verifier)
      report.verification = verifier->outcome;
  }

  void compareResults(llvm::ArrayRef<std::optional<Tensor>> expected) {
    for (auto [index, wanted] : llvm::enumerate(expected))
      if (wanted)
        if (auto difference = findDifference(report.results[index].view(), wanted->view(),
                                             {options.atol, options.rtol}))
          report.failures.push_back(
              llvm::formatv("result {0} is not as expected: {1}", index, *difference));
  }

  llvm::Error benchmark(Call &call) {
    std::vector<double> times;
    auto end = std::chrono::steady_clock::now() + benchmarkTime;
    while (times.size() < fewestBenchmarkRuns ||
           (times.size() < mostBenchmarkRuns && std::chrono::steady_clock::now() < end)) {
      call.releaseResults();
      if (llvm::Error error = call.invoke().moveInto(times.emplace_back()))
        return error;
    }
    llvm::sort(times);
    report.medianSeconds = times[times.size() / 2];
    report.benchmarkRuns = times.size();
    return llvm::Error::success();
  }

  const Program &program;
  const RunOptions &options;
  Devices devices;
  std::optional<Verifier> verifier;
  PasslensContext context;
  RunReport &report;
  size_t reportedCheckMessages = 0;
};

} // namespace

llvm::Expected<RunReport> runProgram(llvm::StringRef path, const RunOptions &options) {
  if (llvm::Error error = checkOutputs(options, path))
    return error;
  Libraries libraries;
  for (const std::string &library : options.libraries)
    if (llvm::Error error = libraries.load(library))
      return error;
  llvm::Expected<Program> program = Program::load(path, options.list);
  if (!program)
    return program.takeError();

  RunReport report;
  for (const Function &function : program->functions)
    report.functions.push_back(function.signature);
  if (options.list)
    return report;
  Runner runner(*program, options, libraries, report);
  bool verifiesTests = options.verify.enabled && options.function.empty() &&
                       options.inputs.empty() && program->functions.size() > 1 &&
                       llvm::all_of(program->functions, isTest);
  if (options.tests || verifiesTests) {
    if (llvm::Error error = runner.runTests())
      return error;
    report.heldBytes = Buffer::heldBytes();
    return report;
  }
  llvm::Expected<const Function &> function = program->choose(options.function);
  if (!function)
    return function.takeError();
  if (llvm::Error error = runner.runFunction(*function))
    return error;
  report.heldBytes = Buffer::heldBytes();
  return report;
}

} // namespace passlens::runtime
