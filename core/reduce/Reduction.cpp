#include "core/reduce/Reduction.h"

#include "core/reduce/Confirmation.h"
#include "core/support/DeviceFlags.h"
#include "core/support/Errors.h"
#include "core/support/Limits.h"
#include "core/support/OptTask.h"

namespace passlens::reduce {
namespace {

/// Without `--timeout`. A pass that hangs would keep the reduction from ever starting.
constexpr double defaultSeconds = 30;

void takeReports(std::string &pending, Reduction &reduction) {
  llvm::StringRef rest = pending;
  while (std::optional<ReductionReport> report = takeReport(rest)) {
    if (report->module.empty())
      report->module = std::move(reduction.module);
    else
      ++reduction.version;
    static_cast<ReductionReport &>(reduction) = std::move(*report);
  }
  pending.erase(0, pending.size() - rest.size());
}

} // namespace

std::string Reduction::describeGain() const {
  return llvm::formatv("from {0} op{1} to {2}", inputOps, inputOps == 1 ? "" : "s", ops);
}

llvm::Expected<Reduction> reduceCase(const Case &failing,
                                     llvm::function_ref<void(const Reduction &)> onProgress,
                                     const std::stop_token &stop) {
  const SourceOptions &flags = failing.flags;
  if (llvm::Error error = parseDeviceFlags(flags.devices).takeError())
    return error;
  if (llvm::Error error = limits::checkNesting(failing.module.name, failing.module.content))
    return error;
  std::string job = encodeJob({failing.module.name, failing.module.content, flags.pipeline,
                               flags.devices, flags.passPlugins, flags.dialectPlugins,
                               flags.timeout > 0 ? flags.timeout : defaultSeconds,
                               flags.memoryLimit, flags.confinesPasses});
  Reduction reduction;
  auto follow = [&](std::string &pending) {
    takeReports(pending, reduction);
    onProgress(reduction);
  };
  auto ended = runOptTask(reducerFlag.str(), job, follow, stop);
  if (!ended)
    return ended.takeError();
  if (ended->status.succeeded() || stop.stop_requested())
    return reduction;
  if (reduction.module.empty())
    return ended->error();
  reduction.problem = ended->problem;
  return reduction;
}

llvm::Expected<Case> isolateFailure(const Origin &origin, size_t step, size_t &first,
                                    const std::stop_token &stop) {
  const Step &failed = *origin.trace->steps[step];
  if (failed.status == StepStatus::Ok)
    return makeFailure("step {0} ({1}) did not fail, so there is nothing to reduce", step,
                       failed.pass.label());
  if (step == 0)
    return makeError("only a valid module can be reduced, and the input is none");
  auto alone = caseOfSteps(origin, first = step, step);
  // All hangs are alike, and waiting for one more would only cost time.
  if (!alone || failed.status == StepStatus::Hung)
    return alone;
  Confirmation answer = confirm(*alone, failed, stop);
  if (answer.answer == Confirmation::Answer::Reproduces)
    return alone;
  if (answer.answer == Confirmation::Answer::Unknown)
    return makeError("passlens cannot run this pass, so it cannot reduce its input: {0}",
                     answer.reason);
  std::optional<Case> all = llvm::expectedToOptional(caseOfSteps(origin, first = 1, step));
  if (step > 1 && all && confirm(*all, failed, stop).answer == Confirmation::Answer::Reproduces)
    return std::move(*all);
  return makeFailure("the failure does not come back: {0}", answer.reason);
}

} // namespace passlens::reduce
