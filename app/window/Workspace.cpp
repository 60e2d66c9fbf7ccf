#include "app/window/Workspace.h"

#include "views/States.h"

namespace passlens::window {

using views::Command;

Workspace::Workspace(const SourceOptions &source, const std::function<void()> &wake)
    : session(std::make_shared<Session>(source, wake)), model(source.path, wake), runner(wake) {}

void Workspace::update() {
  model.session = session->view();
  if (model.steps().empty())
    return;
  if (!std::exchange(started, true)) {
    const Step *failure = model.session.trace->failure();
    select(failure ? failure->index : 0);
  }
  selection.step = std::min(selection.step, model.steps().size() - 1);
  pursueGoal();
  runner.update(model, selection);
  model.run = runner.state();
}

void Workspace::pursueGoal() {
  if (!goal)
    return;
  size_t last = model.steps().size() - 1;
  while (goal->needsChange && goal->step <= last && !model.steps()[goal->step]->changed &&
         model.steps()[goal->step]->status == StepStatus::Ok)
    ++goal->step;
  if (goal->step <= last || !model.hasStepsLeft())
    return select(std::min(goal->step, last));
  session->runTo(goal->step);
  model.session.state = SessionState::Running;
}

void Workspace::select(size_t step) {
  goal.reset();
  selection.step = step;
  selection.line.reset();
  const Step &selected = *model.steps()[step];
  bool failed = selected.status != StepStatus::Ok;
  if (!panelChosen)
    place(step == 0 || failed ? Command::ShowIr : Command::ShowDiff);
  if (!failed)
    return;
  place(selected.status == StepStatus::Failed || selected.output.empty() ? Command::ShowDiagnostics
                                                                         : Command::ShowOutput);
  if (const Diagnostic *error = views::firstError(selected); error && error->line > 0) {
    selection.line = error->line - 1;
    ++selection.jumps;
  }
}

void Workspace::place(Command panel) {
  selection.panels[static_cast<size_t>(views::panelShownBy(panel)->dock)] = panel;
}

void Workspace::show(Command panel) {
  place(panel);
  selection.focus = views::panelShownBy(panel)->dock;
  panelChosen |= selection.focus == views::Dock::Main;
}

void Workspace::goToStep(size_t step) {
  goal = {step};
  pursueGoal();
}

void Workspace::goToLine(size_t step, uint32_t line) {
  goal.reset();
  selection.step = step;
  selection.line = line;
  ++selection.jumps;
  show(Command::ShowIr);
}

void Workspace::inherit(const Workspace &earlier) {
  selection = earlier.selection;
  selection.step = selection.jumps = 0;
  panelChosen = earlier.panelChosen;
}

bool Workspace::enabled(Command command) const {
  bool canAdvance = selection.step + 1 < model.steps().size() || model.hasStepsLeft();
  const Step &step = *model.steps()[selection.step];
  switch (command) {
  case Command::StepForward:
  case Command::NextChangedStep:
  case Command::RunToEnd:
    return canAdvance;
  case Command::StepBack:
  case Command::PreviousChangedStep:
  case Command::GoToInput:
    return selection.step > 0;
  case Command::RunProgram:
    return !model.run.busy();
  case Command::Cancel:
    return model.run.busy() || model.session.state == SessionState::Running;
  case Command::Restart:
    return model.path != "-";
  case Command::ExportPatch:
    return step.changed;
  case Command::NextChange:
  case Command::PreviousChange:
  case Command::UnfoldAll:
    return step.changed && selection.shows(Command::ShowDiff);
  case Command::FitGraph:
  case Command::Magnify:
  case Command::Shrink:
  case Command::ExportGraph:
    return selection.shows(Command::ShowGraph);
  default:
    return true;
  }
}

bool Workspace::execute(Command command) {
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
  case Command::GoToInput:
    select(0);
    break;
  case Command::RunProgram:
    show(Command::ShowRun);
    runner.start();
    [[fallthrough]];
  case Command::RunToEnd:
    session->runToEnd();
    goToStep(model.stepCount() - 1);
    break;
  case Command::Cancel:
    session->cancel();
    runner.cancel();
    if (goal)
      select(model.steps().size() - 1);
    break;
  default:
    if (!views::panelShownBy(command))
      return false;
    show(command);
  }
  update();
  return true;
}

} // namespace passlens::window
