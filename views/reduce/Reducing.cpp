#include "views/reduce/Reducing.h"

#include "core/reduce/Confirmation.h"
#include "core/reduce/Reduction.h"
#include "core/sources/Fork.h"
#include "core/sources/SourceFiles.h"
#include "core/support/Files.h"
#include "views/Format.h"
#include "views/States.h"
#include "views/reduce/ReduceCommands.h"
#include "views/reduce/RunSetup.h"

#include "llvm/Support/Path.h"

namespace passlens::views {

using namespace ui;

struct Reducing::Result {
  reduce::Reduction reduction;
  bool isComplete = false;
  /// With the limits that the failure needs.
  SourceOptions opening;
  /// Empty until it is saved.
  std::string path;
};

namespace {

std::string fileName(llvm::StringRef path) { return llvm::sys::path::filename(path).str(); }

void reportProgress(Job &job, const reduce::Reduction &now) {
  if (now.trials == 0)
    return job.report("Running the pass on all of the input");
  // Each halving takes about as many trials as the one before.
  float left = std::log1p(now.ops) / std::log1p(std::max<uint64_t>(now.inputOps, 1));
  job.report(formatCount(now.ops) + " of " + formatCount(now.inputOps, "op") + " left · " +
                 now.activity + " · " + formatCount(now.trials, "trial"),
             1 - left);
}

} // namespace

const Step *Reducing::failure() const {
  const Step &selected = *host.model().steps()[host.selection().step];
  const Step *failed =
      selected.status == StepStatus::Ok ? host.model().session.trace->failure() : &selected;
  return failed && failed->index > 0 ? failed : nullptr;
}

bool Reducing::canReduce() const {
  return failure() && !(job && job->isRunning()) && !(shown && shown->isComplete) &&
         host.model().historySymbol.empty();
}

bool Reducing::canSave() const {
  return shown || (host.selection().step > 0 && host.model().historySymbol.empty());
}

void Reducing::reduce() {
  auto work = [origin = originOf(host.model().session, host.model().stepping),
               step = failure()->index](Job &job) -> llvm::Expected<std::shared_ptr<Result>> {
    job.report("Running the pass alone");
    size_t first = 0;
    auto failing = reduce::isolateFailure(origin, step, first, job.stop());
    if (!failing)
      return failing.takeError();
    auto result = std::make_shared<Result>();
    if (llvm::Error error =
            reduce::reduceCase(
                *failing, [&](const reduce::Reduction &now) { reportProgress(job, now); },
                job.stop())
                .moveInto(result->reduction))
      return error;
    result->isComplete = !job.isCancelled() && result->reduction.problem.empty();
    Fork fork{.parent = origin.trace, .ir = result->reduction.module};
    for (const auto &each : StepRange(origin.trace->steps).slice(first, step + 1 - first))
      fork.passes.push_back(each->pass);
    fork.hasOwnPasses = origin.hasOwnPasses;
    result->opening = failing->flags;
    result->opening.fork = std::make_shared<Fork>(std::move(fork));
    return result;
  };
  job = host.startJob("Reducing", [this, work](Job &job) -> TaskQueue::Completion {
    auto result = work(job);
    if (result)
      return [this, result = *result] { open(result); };
    std::string error = llvm::toString(result.takeError());
    if (job.isCancelled())
      return nullptr;
    return [this, error] { host.showError("This failure cannot be reduced", error); };
  });
}

void Reducing::open(std::shared_ptr<Result> result) {
  if (result->reduction.module.empty())
    return host.request(Notice{"Stopped before anything was removed"});
  made = std::move(result);
  host.openFork(made->opening, "Reduced to " + formatCount(made->reduction.ops, "op"),
                made->opening.fork->passes.size());
}

void Reducing::save() {
  size_t step = host.selection().step;
  host.chooseFile("Save the reproducer", FilePurpose::Save,
                  exportStem(host.model().stepping) +
                      (shown ? "-reduced.mlir" : "-reproducer.mlir"),
                  [this, step](const std::string &path) {
                    if (shown)
                      saveResult(path);
                    else
                      saveStep(step, path);
                  });
}

void Reducing::saveStep(size_t step, const std::string &path) {
  reduce::Origin origin = originOf(host.model().session, host.model().stepping);
  host.startJob("Confirming the reproducer", [=, this](Job &job) -> TaskQueue::Completion {
    auto confirmation = reduce::exportReproducer(origin, step, path, job.stop());
    if (!confirmation)
      return [this, error = llvm::toString(confirmation.takeError())] {
        host.showError("The reproducer was not saved", error);
      };
    bool isConfirmed = confirmation->answer == reduce::Confirmation::Answer::Reproduces;
    return [this, now = Saved{"Saved " + fileName(path), confirmation->str(),
                              isConfirmed ? Icon::Success : Icon::Warning,
                              isConfirmed ? Role::Good : Role::Warning, step}] { saved = now; };
  });
}

void Reducing::saveResult(const std::string &path) {
  host.startJob("Saving the reproducer", [this, path, result = shown](Job &) {
    std::string error =
        llvm::toString(writeFile(path, filesRead(result->opening), [&](llvm::raw_ostream &out) {
          out << reduce::makeReproducer(result->reduction.module, *result->opening.pipeline);
          return llvm::Error::success();
        }));
    return TaskQueue::Completion([=, this] {
      if (error.empty())
        result->path = path;
      else
        host.showError("The reproducer was not saved", error);
    });
  });
}

void Reducing::drawBanners(Rect &area, const Context &context) const {
  if (job && job->isRunning()) {
    keepAnimating();
    Job::Progress progress = job->progress();
    drawBanner(area, "Reducing", progress.detail, "reducing", Icon::Compress, Role::Accent,
               [&](Rect &bar) {
                 if (Button{.label = "Stop",
                            .icon = Icon::Stop,
                            .tip = "Stop, and open the smallest module so far",
                            .key = "Esc"}
                         .drawIn("stop", bar, Align::Right))
                   job->cancel();
                 bar.cutRight(em(0.5f));
                 Rect room = bar.cutRight(std::min(em(8), bar.width() / 5));
                 progressBar(room.centered(room.width(), em(0.35f)), progress.share.value_or(0));
                 bar.cutRight(em(0.8f));
               });
  }
  if (saved && saved->step == context.selection.step)
    drawBanner(area, saved->title, saved->detail, "saved", saved->icon, saved->role);
  if (!shown)
    return;
  const reduce::Reduction &reduction = shown->reduction;
  std::string detail =
      "It fails in the same way. Save it, or go back to the whole run with Ctrl+Tab.";
  if (!shown->path.empty())
    detail = "Saved as " + fileName(shown->path) + ", for --run-reproducer.";
  else if (!reduction.problem.empty())
    detail = "It ended early: " + reduction.problem;
  else if (!shown->isComplete)
    detail = "It was stopped early. Reduce it again to go on.";
  drawBanner(
      area,
      "Reduced from " + formatCount(reduction.inputOps, "op") + " to " + formatCount(reduction.ops),
      detail, "reduced", Icon::Success, Role::Good, [&](Rect &bar) {
        // The banner of the failed step has the same button.
        if (shown->path.empty() && context.step().status == StepStatus::Ok)
          context.button(kSaveReproducer, commandButton(kSaveReproducer, Button::Look::Primary),
                         bar, Align::Right);
      });
}

bool Reducing::isSaved() const { return shown && !shown->path.empty(); }

std::string Reducing::unsavedWork() const {
  return job && job->isRunning() ? "a reduction that is under way" : "";
}

void Reducing::inherit(const Reducing &earlier) {
  for (const std::shared_ptr<Result> &result : {earlier.made, earlier.shown})
    if (result && result->opening.fork == host.model().stepping.fork)
      shown = result;
}

} // namespace passlens::views
