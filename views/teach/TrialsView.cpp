#include "views/teach/TrialsView.h"

#include "views/Format.h"
#include "views/teach/Manual.h"
#include "views/teach/TeachCommands.h"

namespace passlens::views {

using namespace ui;
using catalog::Trial;

void TrialsView::decorate(Tab &tab, const Context &context) {
  tab.label = "Try";
  tab.hidden = !run.hasStarted();
}

void TrialsView::draw(Rect area, const Context &context) {
  Panel panel("try", area);
  if (!run.isOfSelection())
    return EmptyState{Icon::Flask, "Try every pass on this step",
                      "Each runs alone, on a copy. The pipeline stays as it is.", kTryPasses}
        .draw(area, context);
  const TrialRun::Results &results = run.results();
  if (run.isRunning())
    keepAnimating();
  if (!results.error.empty())
    return failedState("Passes cannot be tried on this step", results.error).draw(area, context);
  bool isComplete = results.count && results.done == results.count;
  if (results.groups.empty())
    return (run.isRunning() ? EmptyState{.title = "Trying passes…"}
            : isComplete
                ? EmptyState{Icon::Check, "No pass would change this IR",
                             formatCount(results.count) + " were tried, with default options."}
                : EmptyState{Icon::Stop, "Stopped", "No pass had changed the IR yet.", kTryPasses})
        .draw(area, context);
  drawList(area, results, context);
  drawTrial(area, *run.picked(), context);
}

void TrialsView::drawList(Rect &area, const TrialRun::Results &results, const Context &context) {
  std::vector<std::pair<const Trial *, const catalog::TrialGroup *>> rows;
  for (const catalog::TrialGroup &group : results.groups)
    for (const Trial &trial : group)
      rows.emplace_back(&trial, &group);
  // Rows arrive above the picked one, too.
  if (size_t row =
          llvm::find(llvm::make_first_range(rows), run.picked()).getCurrent() - rows.begin();
      row != list.picked())
    list.pick(row);

  auto describe = [&](size_t index) -> PickList::Row {
    auto [trial, group] = rows[index];
    if (trial->outcome != Trial::Outcome::Changed)
      return {trial->argument, (toString(trial->outcome) + ": " + trial->detail).str(),
              Role::Error};
    if (trial != &group->front())
      return {trial->argument, "The same as " + group->front().argument, Role::Weak};
    return {trial->argument, trial->detail};
  };
  std::string heading = llvm::formatv("{0} of {1} passes{2} would change it", results.changing,
                                      results.done, results.done == results.count ? "" : " so far");
  if (list.draw("trials", heading, rows.size(), describe, area, context))
    run.chosen = rows[list.picked()].first->argument;
}

void TrialsView::drawTrial(Rect area, const Trial &trial, const Context &context) {
  Rect bar = headerBar(area);
  Button fork = commandButton(kForkWithPass);
  fork.label = "Fork";
  context.button(kForkWithPass, fork, bar, Align::Right);
  context.iconButton(kDescribePass, bar, Align::Right);
  if (interact("pipeline", bar).hovered)
    tooltip(trial.pipeline);
  textIn(bar, trial.argument, {Role::Text, Font::Bold});
  if (const catalog::PassDoc *doc =
          arePassTextsRead() ? catalog::findPassText(trial.argument) : nullptr)
    text(bar, doc->summary, {Role::Weak});
  if (trial.outcome != Trial::Outcome::Changed)
    return failedState((trial.argument + " " + toString(trial.outcome)).str(), trial.detail)
        .draw(area, context);
  diff.drawBesideList(run.preview(trial), {"This step", "After the pass"}, "No change", area,
                      context);
}

} // namespace passlens::views
