#include "views/teach/TrialRun.h"

#include "core/debug/Forking.h"
#include "core/support/Errors.h"
#include "core/worker/PipelineText.h"

namespace passlens::views {

using catalog::Trial;

struct TrialRun::Inbox {
  std::mutex mutex;
  /// Without those that change nothing.
  std::vector<Trial> trials;
  size_t done = 0, count = 0;
  std::string error;
};

void TrialRun::start() {
  if (isOfSelection() && !job->isCancelled())
    return;
  if (job)
    job->cancel();
  step = host.model().steps()[host.selection().step];
  inbox = std::make_shared<Inbox>();
  current = {};
  chosen.clear();
  auto work = [step = step, inbox = inbox, flags = host.model().stepping](Job &own) {
    auto deliver = [&](catalog::TrialResult result) {
      std::lock_guard lock(inbox->mutex);
      inbox->count = result.count;
      own.report(result.trial.argument, static_cast<float>(++inbox->done) / result.count);
      if (result.trial.outcome != Trial::Outcome::Unchanged)
        inbox->trials.push_back(std::move(result.trial));
    };
    std::string error = llvm::toString(catalog::tryPasses(*step, {}, flags, deliver, own.stop()));
    std::lock_guard lock(inbox->mutex);
    inbox->error = own.isCancelled() ? "" : error;
    return TaskQueue::Completion();
  };
  job = host.startJob("Trying passes", work);
}

bool TrialRun::isOfSelection() const {
  size_t selected = host.selection().step;
  return step && step->index < host.model().steps().size() &&
         host.model().stepShowing(step->index, selected) == selected;
}

const TrialRun::Results &TrialRun::results() {
  std::lock_guard lock(inbox->mutex);
  if (std::exchange(current.done, inbox->done) != inbox->done) {
    current.groups = catalog::groupTrials(inbox->trials);
    current.changing = std::ranges::count(inbox->trials, Trial::Outcome::Changed, &Trial::outcome);
  }
  current.count = inbox->count;
  current.error = inbox->error;
  return current;
}

Loaded<StepDiff> TrialRun::preview(const Trial &trial) {
  auto compute = [step = step, argument = trial.argument, flags = host.model().stepping](
                     const std::stop_token &stop) -> llvm::Expected<StepDiff> {
    catalog::TrialResult again;
    auto keep = [&](catalog::TrialResult result) { again = std::move(result); };
    if (llvm::Error error = catalog::tryPasses(*step, argument, flags, keep, stop))
      return error;
    if (!again.diff)
      return makeError("Run again, the pass changed nothing. {0}", again.trial.detail);
    return StepDiff(StepDiff::kNoStep, StepDiff::kNoStep, std::move(*again.diff));
  };
  return previews.getStoppable(llvm::formatv("{0} {1}", step.get(), trial.resultHash),
                               2 * foldedBytes(*step), compute);
}

const Trial *TrialRun::picked() const {
  for (const catalog::TrialGroup &group : current.groups)
    for (const Trial &trial : group)
      if (trial.argument == chosen)
        return &trial;
  return current.groups.empty() ? nullptr : &current.groups.front().front();
}

bool TrialRun::canFork() const {
  return isOfSelection() && picked() &&
         host.model().steps()[host.selection().step]->status == StepStatus::Ok;
}

void TrialRun::fork() {
  auto added = parsePipeline(picked()->pipeline);
  if (!added)
    return host.showError("This pass cannot be added", llvm::toString(added.takeError()));
  auto made = std::make_shared<Fork>(debug::forkAt(host.session()->view(), host.selection().step));
  made->passes.insert(made->passes.begin(), added->begin(), added->end());
  SourceOptions forked = host.model().stepping;
  forked.fork = made;
  host.openFork(std::move(forked), "With " + picked()->argument, made->sharedSteps);
}

} // namespace passlens::views
