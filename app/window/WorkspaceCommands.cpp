// Which commands a run offers, and what each does to it.
#include "app/window/Workspace.h"

#include "views/reduce/ReduceCommands.h"

#include "llvm/ADT/STLExtras.h"

namespace passlens::window {

using views::Command;

bool Workspace::enabled(Command command) const {
  bool canAdvance = selection.step + 1 < model.steps().size() || model.hasStepsLeft();
  if (model.showsHistory())
    canAdvance = llvm::any_of(llvm::drop_begin(model.steps(), selection.step + 1),
                              [](const auto &later) { return later->changed; });
  const Step &step = *model.steps()[selection.step];
  switch (command) {
  case Command::StepForward:
  case Command::NextChangedStep:
  case Command::RunToEnd:
    return canAdvance;
  case Command::StepBack:
  case Command::PreviousChangedStep:
  case Command::GoToInput:
  case Command::ExpandStep:
    return selection.step > 0;
  case Command::RunProgram:
  case Command::VerifyProgram:
    return !model.run.busy() && model.historySymbol.empty();
  case Command::Cancel:
    return model.run.busy() || model.isFindingHistory || model.expansion.busy() ||
           (model.otherRun && model.otherRun->busy()) ||
           model.session.state == SessionState::Running;
  case Command::Restart:
    return model.path != "-" || origin;
  case Command::GoBack:
  case Command::GoForward:
    return journey.canGo(command == Command::GoBack);
  case Command::GoToDefinition:
  case Command::FindUses:
    return selection.shows(Command::ShowIr) || selection.shows(Command::ShowDiff);
  case Command::NextDescendant:
    return selection.op && selection.shows(Command::ShowIr);
  case Command::ForgetOp:
    return selection.op.has_value();
  case Command::ExportPatch:
    return step.changed;
  case Command::NextChange:
  case Command::PreviousChange:
  case Command::UnfoldAll:
    return ((step.changed || selection.pinnedStep) && selection.shows(Command::ShowDiff)) ||
           selection.shows(Command::ShowRewrites) || selection.shows(Command::ShowCompare);
  case Command::FitGraph:
  case Command::TidyGraph:
  case Command::NextGraphKind:
  case Command::Magnify:
  case Command::Shrink:
    return selection.shows(Command::ShowGraph);
  case Command::ExportGraph:
    return selection.shows(Command::ShowGraph) &&
           model.graph(selection.step, selection.graph).ready();
  default:
    return true;
  }
}

bool Workspace::execute(Command command, const views::Preferences &preferences) {
  if (command == views::kRunStep) {
    runner.startAt(selection.step);
    command = Command::ShowRun;
  }
  if ((model.showsHistory() || preferences.hidesUnchanged) &&
      (command == Command::StepForward || command == Command::StepBack))
    command =
        command == Command::StepForward ? Command::NextChangedStep : Command::PreviousChangedStep;
  switch (command) {
  case Command::StepForward:
    goToStep((goal ? goal->step : selection.step) + 1);
    break;
  case Command::StepBack:
    select(selection.step - 1);
    break;
  case Command::NextChangedStep:
    goal = {selection.step + 1, /*needsChange=*/true};
    break;
  case Command::PreviousChangedStep: {
    size_t step = selection.step - 1;
    while (step > 0 && !model.steps()[step]->changed)
      --step;
    select(step);
    break;
  }
  case Command::SymbolHistory:
    showHistory("");
    break;
  case Command::TidyGraph:
    ++selection.graph.tidyings;
    break;
  case Command::GoToInput:
    select(0);
    break;
  case Command::GoBack:
  case Command::GoForward:
    arriveAt(journey.go(command == Command::GoBack, here()));
    break;
  case Command::ForgetOp:
    selection.op.reset();
    break;
  case Command::PinStep:
    selection.pinnedStep = selection.pinnedStep ? std::nullopt : std::optional(selection.step);
    show(Command::ShowDiff);
    break;
  case Command::ShowOpHistory:
    show(command);
    // The view with the cursor then picks its op.
    return false;
  case Command::ExpandStep:
    model.expansion.ask(*session->view().trace, selection.step, source);
    show(Command::ShowRewrites);
    break;
  case Command::GoToUnplaced:
    seeksUnplaced = true;
    break;
  case Command::RunProgram:
  case Command::VerifyProgram:
    show(Command::ShowRun);
    runner.start(command == Command::VerifyProgram);
    [[fallthrough]];
  case Command::RunToEnd:
    session->runToEnd();
    goToStep(model.stepCount() - 1);
    break;
  case Command::Cancel:
    features.jobs().cancel();
    session->cancel();
    runner.cancel();
    model.expansion.cancel();
    if (model.otherRun)
      model.otherRun->cancel();
    if (model.isFindingHistory)
      model.historySymbol.clear();
    if (goal)
      select(model.steps().size() - 1);
    break;
  default:
    if (!views::info(command).panel)
      return false;
    show(command);
  }
  update();
  return true;
}

} // namespace passlens::window
