#include "views/debug/Stops.h"

#include "views/debug/DebugCommands.h"

#include "llvm/ADT/StringExtras.h"

namespace passlens::views {

using debug::Breakpoint;

void Stops::runUntil(const Breakpoint &breakpoint) {
  std::erase_if(breakpoints, [](const Entry &entry) { return entry.isTemporary; });
  if (std::ranges::find(breakpoints, breakpoint, &Entry::breakpoint) == breakpoints.end())
    breakpoints.push_back({breakpoint, /*enabled=*/true, /*isTemporary=*/true});
  start({breakpoint});
}

void Stops::resume() {
  std::vector<Breakpoint> wanted;
  for (const Entry &entry : breakpoints)
    if (entry.enabled)
      wanted.push_back(entry.breakpoint);
  start(std::move(wanted));
}

void Stops::keep(const Breakpoint &breakpoint) {
  std::erase_if(breakpoints, [&](const Entry &entry) { return entry.breakpoint == breakpoint; });
  breakpoints.push_back({breakpoint});
  host.request(PlacePanel{kShowBreakpoints});
}

void Stops::start(std::vector<Breakpoint> wanted) {
  report.reset();
  std::string name =
      wanted.size() == 1 ? "Running until " + wanted[0].describe() : "Running to a breakpoint";
  job = host.startJob(
      name,
      [this, wanted = std::move(wanted), session = host.session(),
       first = host.selection().step + 1,
       count = host.model().stepCount()](Job &self) -> TaskQueue::Completion {
        auto outcome = debug::runUntil(*session, wanted, first, self.stop(), [&](size_t step) {
          self.report("step " + std::to_string(step),
                      std::min(1.0f, static_cast<float>(step) / static_cast<float>(count)));
        });
        if (!outcome)
          return [this, error = llvm::toString(outcome.takeError())] {
            host.showError("Cannot run to the breakpoint", error);
          };
        // A pass that was asked for just as the user cancelled must not run on.
        if (self.isCancelled())
          session->cancel();
        return [this, wanted, outcome = std::move(*outcome), isCancelled = self.isCancelled()] {
          if (outcome.hit || !isCancelled)
            finish(outcome, wanted);
          else if (!host.model().isLog())
            host.request(GoToStep{host.model().steps().size() - 1});
        };
      });
}

void Stops::finish(const debug::Outcome &outcome, llvm::ArrayRef<Breakpoint> wanted) {
  isShown = isDismissed = false;
  if (const std::optional<debug::Hit> &hit = outcome.hit) {
    report = {hit->step, /*isHit=*/true,
              hit->breakpoint ? "Stopped: " + hit->breakpoint->describe() : "",
              hit->evidence ? hit->evidence->text : "", hit->evidence};
    // A step that failed has a banner of its own.
    isDismissed = !hit->breakpoint;
    return;
  }
  // To go to the end of a recording would only lose the user's place.
  bool goesToEnd = wanted.empty() || host.session()->view().hasOwnPasses;
  report = {goesToEnd ? host.session()->view().trace->steps.size() - 1 : host.selection().step,
            /*isHit=*/false,
            wanted.size() == 1 ? "No later step where " + wanted[0].describe()
                               : "No later step meets a breakpoint",
            llvm::join(outcome.misses, " ")};
  isDismissed = wanted.empty();
}

void Stops::update() {
  if (!report || report->step >= host.model().steps().size() || std::exchange(isShown, true))
    return;
  host.request(GoToStep{report->step});
  if (report->evidence && report->evidence->step == report->step &&
      host.model().historySymbol.empty())
    host.request(GoToLine{report->step, report->evidence->line});
}

const Stops::Report *Stops::reportAt(size_t step) const {
  return report && !isDismissed && report->step == step ? &*report : nullptr;
}

size_t Stops::runOf(size_t step) {
  const Model &model = host.model();
  if (std::exchange(counted, model.session.trace->info) != model.session.trace->info ||
      runs.size() != model.stepCount()) {
    llvm::StringMap<size_t> seen;
    runs.resize(model.stepCount());
    for (auto [index, run] : llvm::enumerate(runs))
      run = ++seen[model.pass(index).label()];
  }
  return runs[step];
}

bool Stops::isAt(const Entry &entry, size_t step) {
  return entry.breakpoint.trigger == debug::Trigger::Pass && entry.enabled && !entry.isTemporary &&
         debug::namesPass(entry.breakpoint.subject, host.model().pass(step), runOf(step));
}

bool Stops::stopsAt(size_t step) {
  return llvm::any_of(breakpoints, [&](const Entry &entry) { return isAt(entry, step); });
}

void Stops::toggleAt(size_t step) {
  if (!std::erase_if(breakpoints, [&](const Entry &entry) { return isAt(entry, step); }))
    keep({debug::Trigger::Pass,
          host.model().pass(step).label() + "#" + std::to_string(runOf(step))});
}

} // namespace passlens::views
