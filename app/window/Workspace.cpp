#include "app/window/Workspace.h"

#include "core/devices/Lookup.h"
#include "core/sources/SymbolHistory.h"
#include "views/States.h"

#include "llvm/Support/Path.h"

namespace passlens::window {

using views::Command;

Workspace::Workspace(const SourceOptions &source, const std::function<void()> &wake)
    : source(source), session(std::make_shared<Session>(source, wake)), model(source.name(), wake),
      runner(source, wake), histories(wake) {
  model.stepping = source;
}

std::string Workspace::title() const {
  llvm::StringRef path = source.command.empty() ? source.path : source.command.front();
  return llvm::sys::path::filename(path.size() > 1 ? path.rtrim('/') : path).str();
}

void Workspace::showHistory(std::string symbol) {
  model.historySymbol = std::move(symbol);
  forgetPlaces();
  if (!model.historySymbol.empty())
    session->runToEnd();
  selection.line = selection.cursor = std::nullopt;
  update();
}

void Workspace::compareWith(SourceOptions other, const std::function<void()> &wake) {
  other.command.clear();
  model.otherRun = std::make_unique<views::OtherRun>(*session, other, wake);
  session->runToEnd();
  show(Command::ShowCompare);
}

void Workspace::narrowToHistory() {
  model.isFindingHistory = !model.historySymbol.empty();
  if (!model.isFindingHistory || model.session.state == SessionState::Running)
    return;
  std::shared_ptr<const TraceView> whole = model.session.trace;
  views::Loaded<TraceView> history =
      histories.get(llvm::formatv("{0} {1}", whole.get(), model.historySymbol), 0,
                    [whole, symbol = model.historySymbol] { return historyOf(*whole, symbol); });
  model.isFindingHistory = history.working;
  if (history.ready())
    model.session.trace = history.value;
  else if (!history.working)
    model.historySymbol.clear();
}

void Workspace::update() {
  model.session = session->view();
  if (model.steps().empty())
    return;
  narrowToHistory();
  if (!std::exchange(started, true)) {
    const Step *failure = model.session.trace->failure();
    // Most logs start after the first pass.
    bool lacksInput = model.isLog() && model.steps().size() > 1 && !model.steps()[0]->notes.empty();
    select(failure ? failure->index : lacksInput);
    if (lacksInput && !failure && !panelChosen)
      place(Command::ShowIr);
  }
  selection.step = std::min(selection.step, model.steps().size() - 1);
  // The last steps of a log can be withdrawn while it is read.
  if (selection.op && selection.op->step >= model.steps().size())
    selection.op.reset();
  if (selection.pinnedStep >= model.steps().size())
    selection.pinnedStep.reset();
  pursueGoal();
  pursueUnplaced();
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

void Workspace::pursueUnplaced() {
  if (!seeksUnplaced)
    return;
  views::Loaded<devices::Report> report = model.devices(selection.step);
  seeksUnplaced = report.working;
  if (report.working)
    return;
  if (const devices::Placement *first = report.value ? findUnplaced(*report.value) : nullptr)
    goToLine(selection.step, first->line);
  else
    show(Command::ShowDevices);
}

void Workspace::select(size_t step) {
  seeksUnplaced = false;
  goal.reset();
  selection.step = step;
  selection.line = selection.cursor = std::nullopt;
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
  journey.leave(here());
  goal.reset();
  selection.step = step;
  selection.line = selection.cursor = line;
  ++selection.jumps;
  show(Command::ShowIr);
}

void Workspace::pickOp(history::Place op) {
  selection.op = op;
  if (model.stepShowing(op.step, selection.step) == selection.step)
    selection.cursor = op.line;
  if (selection.shows(Command::ShowPass))
    place(Command::ShowOpHistory);
}

void Workspace::listUses(const views::PickName &name) {
  selection.name = name;
  place(Command::ShowUses);
}

Journey::Stop Workspace::here() const {
  return {selection.step, selection.panels[static_cast<size_t>(views::Dock::Main)],
          selection.cursor};
}

void Workspace::arriveAt(const Journey::Stop &stop) {
  select(std::min(stop.step, model.steps().size() - 1));
  selection.line = selection.cursor = stop.line;
  ++selection.jumps;
  show(stop.panel);
}

void Workspace::forgetPlaces() {
  selection.op.reset();
  selection.name.reset();
  journey = {};
}

void Workspace::inherit(const Workspace &earlier) {
  selection = earlier.selection;
  selection.step = selection.jumps = 0;
  panelChosen = earlier.panelChosen;
  selection.pinnedStep.reset();
  forgetPlaces();
}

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
    return model.path != "-";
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

bool Workspace::execute(Command command) {
  if (model.showsHistory() && (command == Command::StepForward || command == Command::StepBack))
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
    if (!views::panelShownBy(command))
      return false;
    show(command);
  }
  update();
  return true;
}

} // namespace passlens::window
