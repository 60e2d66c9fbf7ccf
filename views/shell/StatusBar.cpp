#include "views/shell/Bars.h"

#include "views/Format.h"
#include "views/States.h"

namespace passlens::views {

using namespace ui;

namespace {

void drawActivity(Rect &bar, llvm::StringRef activity, std::optional<float> progress,
                  const Actions &actions) {
  spinner(bar.cutLeft(em(1)).center(), em(0.35f));
  bar.cutLeft(em(0.5f));
  // These come first so that they stay put while the text changes.
  if (progress)
    progressBar(bar.cutLeft(em(7)), *progress);
  Button cancel = commandButton(Command::Cancel, Button::Look::Flat);
  actions.button(Command::Cancel, cancel, bar);
  textIn(bar, activity, {Role::Text, Font::Small});
}

void drawJobs(Rect &bar, llvm::ArrayRef<std::shared_ptr<Job>> jobs, const Actions &actions) {
  const Job &job = *jobs.back();
  Job::Progress progress = job.progress();
  std::string detail = job.isCancelled() ? "stopping" : progress.detail;
  drawActivity(bar,
               job.name + (detail.empty() ? "" : ": " + detail) +
                   (jobs.size() > 1 ? ", and " + formatCount(jobs.size() - 1, "other job") : ""),
               progress.share, actions);
}

void drawState(Rect &bar, const Context &context) {
  const Model &model = context.model;
  size_t done = model.steps().size() - 1, total = model.stepCount() - 1;
  std::string dumps = formatCount(model.session.trace->info->dumps, "dump");
  if (std::optional<double> share = model.session.reading)
    return drawActivity(bar, "Reading: " + dumps + " so far",
                        *share < 0 ? std::nullopt : std::optional<float>(*share), context);
  if (model.session.state == SessionState::Running && done < total)
    return drawActivity(
        bar,
        llvm::formatv("Running {0} ({1} of {2})", model.pass(done + 1).label(), done + 1, total)
            .str(),
        static_cast<float>(done) / total, context);
  if (model.otherRun && model.otherRun->busy())
    return drawActivity(bar, "Running the other to its end: " + model.otherRun->title, std::nullopt,
                        context);
  if (model.isFindingHistory)
    return drawActivity(bar, "Finding the steps that change @" + formatSymbol(model.historySymbol),
                        std::nullopt, context);
  if (model.run.busy())
    return drawActivity(bar, model.run.activity(), std::nullopt, context);

  const Step *failure = model.session.trace->failure();
  bool bad = failure || model.session.state == SessionState::Broken;
  icon(bar.cutLeft(em(1)),
       bad            ? Icon::Error
       : done < total ? Icon::Pause
                      : Icon::Success,
       bad            ? Role::Error
       : done < total ? Role::Faint
                      : Role::Good);
  bar.cutLeft(em(0.4f));
  textIn(bar,
         failure         ? describeFailure(*failure)
         : model.isLog() ? formatCount(done, "step") + " from " + dumps
                         : llvm::formatv("{0}: {1} of {2} passes run",
                                         model.hasStepsLeft() ? "Paused"
                                         : done < total       ? "Stopped"
                                                              : "Finished",
                                         done, total)
                               .str(),
         {Role::Weak, Font::Small}, em(1.5f));
}

} // namespace

void drawStatusBar(Rect bar, const Status &status, const Context &context) {
  Panel panel("status", bar, Role::Bar);
  fill(bar.cutTop(hairline()), Role::Border);
  bar = bar.inset(em(0.7f), 0);
  if (!status.activity.empty())
    drawActivity(bar, status.activity, std::nullopt, context);
  else if (!status.jobs.empty())
    drawJobs(bar, status.jobs, context);
  else
    drawState(bar, context);
  textIn(bar, status.notice, {Role::Accent, Font::Small, Align::Left, Cut::Middle}, em(1.5f));
  text(bar, context.model.path, {Role::Faint, Font::Small, Align::Right, Cut::Start});
}

void drawActivityBar(Rect bar, llvm::StringRef activity, const Actions &actions) {
  Panel panel("status", bar, Role::Bar);
  fill(bar.cutTop(hairline()), Role::Border);
  bar = bar.inset(em(0.7f), 0);
  drawActivity(bar, activity, std::nullopt, actions);
}

} // namespace passlens::views
