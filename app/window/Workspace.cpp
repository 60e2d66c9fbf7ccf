#include "app/window/Workspace.h"

#include "core/devices/Lookup.h"
#include "core/sources/Fork.h"
#include "core/sources/SymbolHistory.h"
#include "core/trace/Reading.h"
#include "views/Features.h"
#include "views/States.h"
#include "views/reduce/ReduceCommands.h"

#include "llvm/ADT/STLExtras.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"

namespace passlens::window {

using views::Command;

namespace {

std::string fileName(llvm::StringRef path) {
  return llvm::sys::path::filename(path.size() > 1 ? path.rtrim('/') : path).str();
}

} // namespace

Workspace::Workspace(const SourceOptions &source, const std::function<void()> &wake)
    : source(source), watcher(source.command.empty() && !source.fork ? source.path : "", wake),
      session(std::make_shared<Session>(source, wake)), model(source.name(), wake), features(wake),
      runner(source, wake), histories(wake) {
  model.stepping = source;
}

void Workspace::begin() {
  begun = true;
  features.follow(this);
  features.create(views::createRunFeatures);
  const Step *failure = model.session.trace->failure();
  // Most logs start after the first pass.
  bool lacksInput = model.isLog() && model.steps().size() > 1 && !model.steps()[0]->notes.empty();
  select(failure ? failure->index : lacksInput);
  if (lacksInput && !failure && !panelChosen)
    place(Command::ShowIr);
}

void Workspace::inherit(const Workspace &earlier, bool isFork) {
  selection = earlier.selection;
  selection.step = 0;
  selection.pinnedStep.reset();
  forgetPlaces();
  panelChosen = earlier.panelChosen;
  // A feature's panel would be empty in the new run.
  for (auto [panel, usual] : llvm::zip_equal(selection.panels, views::Selection().panels))
    if (isFork && !views::isBuiltIn(panel)) {
      panelChosen &= views::info(panel).panel != views::Dock::Main;
      panel = usual;
    }
  begin();
  for (auto [own, other] : llvm::zip_equal(features.all(), earlier.features.all()))
    own->inherit(*other, isFork);
}

void Workspace::beginAsFork(const Workspace &parent, size_t step) {
  inherit(parent, /*isFork=*/true);
  if (selection.shows(Command::ShowCompare))
    compareWith(origin->session, origin->title);
  else if (source.fork->sharedSteps)
    place(Command::ShowDiff);
  goToStep(step);
}

void Workspace::beginInPlaceOf(Workspace &earlier, bool keepsPlace) {
  origin = earlier.origin;
  isSaved = earlier.isSaved;
  savedPath = earlier.savedPath;
  inherit(earlier, /*isFork=*/false);
  if (const views::OtherRun *other = earlier.model.otherRun.get()) {
    model.otherRun =
        std::make_unique<views::OtherRun>(*session, other->session, other->title, model.wake);
    session->runToEnd();
  }
  if (!keepsPlace)
    return;
  view.takePlaceFrom(earlier.view);
  size_t wanted = earlier.wantedStep();
  select(std::min(wanted, model.steps().size() - 1));
  earlierReach = earlier.reach();
  auto panels = earlier.missedStep ? earlier.earlierPanels : earlier.selection.panels;
  if (selection.step < wanted || model.steps()[wanted]->status != StepStatus::Ok) {
    missedStep = wanted;
    earlierPanels = panels;
  } else if (panels) {
    selection.panels = *panels;
  }
  selection.pinnedStep = earlier.selection.pinnedStep;
  earlierOp = earlier.earlierOp;
  // A log is read where it lies, so its earlier text is gone.
  if (const auto &op = earlier.selection.op; op && !model.isLog())
    earlierOp = {earlier.model.steps()[op->step], op->line};
  if (!earlier.model.historySymbol.empty())
    showHistory(earlier.model.historySymbol);
  update();
}

std::string Workspace::title() const {
  return fileName(source.command.empty() ? source.path : source.command.front());
}

size_t Workspace::fileChanges() const {
  // A trace names the module that it was recorded from, and changes when its notes are saved.
  bool isTrace = !model.isLog() && model.session.trace->info->source != source.path;
  return isTrace || model.session.reading ? 0 : watcher.changes();
}

std::vector<std::string> Workspace::unsavedWork(bool onRestart) const {
  std::vector<std::string> losses;
  if (!onRestart && origin && !isSaved)
    losses.push_back("The fork “" + runTitle() + "”");
  for (const views::Feature *feature : features.all())
    if (std::string work = feature->unsavedWork();
        !work.empty() && !(onRestart && feature->survivesRestart()))
      losses.push_back(origin ? work + " in “" + runTitle() + "”" : work);
  return losses;
}

bool Workspace::canBeReplacedUnasked() const {
  return unsavedWork(/*onRestart=*/true).empty() && features.jobs().running().empty();
}

void Workspace::traceSaved(const std::string &path) {
  isSaved = true;
  savedPath = path;
  for (views::Feature *feature : features.all())
    feature->traceSaved(path);
}

void Workspace::traceReplaced(const std::string &path) {
  isSaved &= !llvm::sys::fs::equivalent(path, savedPath);
}

void Workspace::handle(const views::Request &request) {
  using namespace views;
  std::visit(
      llvm::makeVisitor([&](Dock dock) { selection.focus = dock; },
                        [&](const PlacePanel &asked) { place(asked.panel); },
                        [&](const ShowHistory &asked) { showHistory(asked.path); },
                        [&](const GoToStep &asked) { goToStep(asked.step); },
                        [&](const GoToLine &asked) { goToLine(asked.step, asked.line); },
                        [&](const SelectLine &asked) {
                          if (asked.step == selection.step)
                            selection.cursor = asked.line;
                        },
                        [&](const PickSymbol &asked) {
                          selection.graph.symbol = asked.path;
                          if (!asked.keepsCursor)
                            selection.cursor.reset();
                        },
                        [&](const ToggleInGraph &asked) {
                          if (!selection.graph.toggled.erase(asked.name))
                            selection.graph.toggled.insert(asked.name);
                        },
                        [&](graph::Kind kind) { selection.graph.kind = kind; },
                        [&](const PickEntryPoint &asked) { selection.entryPoint = asked.name; },
                        [&](const PickOp &asked) { pickOp(asked.place); },
                        [&](const PickName &asked) {
                          selection.name = asked;
                          place(Command::ShowUses);
                        },
                        [&](const PickRunDevices &asked) {
                          selection.runDevice = asked.device;
                          selection.comparedDevice = asked.compared;
                        },
                        [&](const SetInput &asked) {
                          selection.inputs[{asked.function, asked.argument}] = asked.text;
                        },
                        [](const auto &forTheApplication) {}),
      request);
}

void Workspace::showHistory(std::string symbol) {
  model.historySymbol = std::move(symbol);
  forgetPlaces();
  if (!model.historySymbol.empty())
    session->runToEnd();
  selection.line = selection.cursor = std::nullopt;
  update();
}

void Workspace::compareWith(SourceOptions other) {
  other.command.clear();
  compareWith(std::make_shared<Session>(other, model.wake), fileName(other.path));
}

void Workspace::compareWith(std::shared_ptr<Session> other, std::string otherTitle) {
  // To end the last one means to wait for its threads.
  if (model.otherRun)
    undertaker.add([old = std::move(model.otherRun)](const std::stop_token &) {
      return views::TaskQueue::Completion();
    });
  model.otherRun = std::make_unique<views::OtherRun>(*session, std::move(other),
                                                     std::move(otherTitle), model.wake);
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
  narrowToHistory();
  selection.step = std::min(selection.step, model.steps().size() - 1);
  // The last steps of a log can be withdrawn while it is read.
  if (selection.op && selection.op->step >= model.steps().size())
    selection.op.reset();
  if (selection.pinnedStep >= model.steps().size())
    selection.pinnedStep.reset();
  pursueGoal();
  pursueUnplaced();
  pursueEarlierOp();
  runner.update(model, selection);
  model.run = runner.state();
  isSaved |= views::isSavedReduction(features.all());
  features.update();
}

void Workspace::workAhead() const {
  bool showsIr = selection.shows(Command::ShowIr);
  if (!goal && !selection.pinnedStep && (showsIr || selection.shows(Command::ShowDiff)))
    model.workAhead(selection.step, showsIr && panelChosen);
  model.readyForJump(selection.step);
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

void Workspace::pursueEarlierOp() {
  if (selection.op)
    earlierOp.reset();
  if (!earlierOp || earlierOp->step->index >= model.steps().size() || model.isFindingHistory)
    return;
  std::shared_ptr<const Step> later = model.steps()[earlierOp->step->index];
  // The op is looked for again once the input has been mended.
  if (later->status != StepStatus::Ok && earlierOp->step->status == StepStatus::Ok)
    return;
  views::Loaded<uint32_t> line = laterLines.get(
      "", 0, [op = *earlierOp, later] { return findSameOp(*op.step, op.line, *later); });
  if (line.working)
    return;
  if (line.value && *line.value != ir::kNone)
    selection.op = {later->index, *line.value};
  earlierOp.reset();
}

void Workspace::select(size_t step) {
  seeksUnplaced = false;
  goal.reset();
  missedStep.reset();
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
  for (const views::Feature *feature : features.all())
    if (std::optional<Command> panel = feature->panelForFailure(selected))
      place(*panel);
  if (const Diagnostic *error = views::firstError(selected); error && error->line > 0) {
    selection.line = error->line - 1;
    ++selection.jumps;
  }
}

void Workspace::place(Command panel) {
  selection.panels[static_cast<size_t>(*views::info(panel).panel)] = panel;
}

void Workspace::show(Command panel) {
  place(panel);
  selection.focus = *views::info(panel).panel;
  panelChosen |= selection.focus == views::Dock::Main;
}

void Workspace::goToStep(size_t step) {
  goal = {step};
  pursueGoal();
}

void Workspace::goToLine(size_t step, uint32_t line) {
  if (step >= model.steps().size())
    return;
  journey.leave(here());
  goal.reset();
  missedStep.reset();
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

} // namespace passlens::window
