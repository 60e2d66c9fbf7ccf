#include "app/window/Application.h"

#include "app/window/Settings.h"
#include "views/Features.h"
#include "views/shell/Bars.h"
#include "views/shell/CompilerDialog.h"
#include "views/shell/DiscardDialog.h"
#include "views/shell/Palette.h"
#include "views/ui/Focus.h"
#include "views/ui/Overlays.h"
#include "views/ui/TextField.h"

namespace passlens::window {

using namespace views;

namespace {

/// What the palette starts with, if `command` opens it.
std::optional<std::string> paletteQuery(Command command, const Workspace *run) {
  switch (command) {
  case Command::Palette:
    return "";
  case Command::GoToStep:
    return std::string{Palette::kSteps};
  case Command::GoToSymbol:
    return std::string{Palette::kSymbols};
  case Command::GoToLine:
    return std::string{Palette::kLine};
  case Command::Find:
    return std::string{Palette::kText};
  case Command::FindInSteps:
    return Palette::kAllSteps + run->model.lastPattern;
  case Command::SymbolHistory:
    if (run->model.historySymbol.empty())
      return std::string{Palette::kHistory};
    [[fallthrough]];
  default:
    return std::nullopt;
  }
}

} // namespace

Application::Application(WindowOptions given, std::function<void()> wake)
    : options(std::move(given)), wake(std::move(wake)), chosen(loadPreferences()), saved(chosen),
      suggestions{findSamples(), loadRecentFiles()},
      runs(this->wake, [this](std::unique_ptr<Workspace> run) {
        // Any of these may refer to a run that was on show.
        if (run->hasBegun()) {
          while (!dialogs.empty())
            closeDialog(dialogs.back().get());
          answers.clear();
          viewCommands.clear();
        }
        retire(std::move(run));
      }) {
  windowFeatures.create(createWindowFeatures);
  if (options.source || !options.stepping.command.empty())
    open(OpenFile{options.source.value_or(""), options.stepping.command});
  if (runs.opening() && options.other)
    runs.opening()->compareWith(*options.other);
}

void Application::update() {
  writer.deliver();
  updateRuns();
  windowFeatures.follow(runs.front());
  windowFeatures.update();
  if (grantWishes())
    ui::keepAnimating();
  if (chosen != saved && !ui::mouseHeld()) {
    saved = chosen;
    remember([preferences = chosen] { return savePreferences(preferences); });
  }
}

std::string Application::title() const {
  return runs.front() ? runs.front()->title() + " – passlens" : "passlens";
}

std::vector<Feature *> Application::features() const {
  std::vector<Feature *> all;
  if (runs.front())
    all = runs.front()->features.all();
  llvm::append_range(all, windowFeatures.all());
  return all;
}

std::vector<std::shared_ptr<Job>> Application::runningJobs() const {
  std::vector<std::shared_ptr<Job>> all = windowFeatures.jobs().running();
  if (runs.front())
    llvm::append_range(all, runs.front()->features.jobs().running());
  return all;
}

RunsSummary Application::summarizeRuns() const {
  RunsSummary summary;
  for (const auto &run : runs.all()) {
    if (run.get() == runs.front())
      summary.front = summary.runs.size();
    summary.runs.push_back({run->runTitle(), run->session->view(), run->origin && !run->isSaved});
  }
  if (runs.isStale() && summary.front == 0)
    summary.changedFile = runs.front()->title();
  return summary;
}

void Application::draw(ui::Rect screen) {
  std::vector<Request> requests;
  auto isEnabled = [&](Command command) { return enabled(command); };
  Actions actions{isEnabled, requests, chosen};
  std::vector<Feature *> active = features();
  Workspace *run = runs.front();
  std::optional<Context> context;
  if (run)
    context.emplace(Context{actions, run->model, run->selection, viewCommands, active});

  ui::fill(screen, ui::Role::Editor);
  drawTopBar(screen.cutTop(ui::em(2.4f)), !runs.all().empty(), actions);
  if (context) {
    ui::Rect status = screen.cutBottom(ui::em(1.65f));
    run->view.draw(screen, summarizeRuns(), *context);
    std::string news = runs.isWaiting() && !dialogs.empty()
                           ? runs.opening()->title() + " has changed, and is shown once this closes"
                           : notice;
    drawStatusBar(status, {news, runs.activity(), runningJobs()}, *context);
    for (Feature *feature : active)
      feature->drawOver(*context);
  } else if (const Workspace *opening = runs.opening()) {
    if (!openingView)
      openingView = std::make_unique<OpeningView>(opening->source, opening->title(), wake);
    openingView->draw(screen, Context{actions, opening->model, opening->selection, viewCommands});
  } else {
    welcome.draw(screen, suggestions, actions);
  }
  if (Dialog *dialog = dialogs.empty() ? nullptr : dialogs.back().get();
      dialog && !dialog->draw({actions, context ? &*context : nullptr, dialogKey})) {
    closeDialog(dialog);
    ui::keepAnimating();
  }

  viewCommands.clear();
  dialogKey.clear();
  // A request that changes the run in front makes those after it void.
  for (const Request &request : requests)
    if (runs.front() == run)
      handle(request);
  if (grantWishes() || !requests.empty() || writer.busy())
    ui::keepAnimating();
}

void Application::workAhead() const {
  if (const Workspace *run = runs.front())
    run->workAhead();
}

bool Application::pressInControl(const std::string &key) {
  using ui::FocusMove;
  bool hasDialog = !dialogs.empty();
  if (hasDialog && !ui::anyPopupOpen() && dialogs.back()->takesKey(key)) {
    dialogKey = key;
    return true;
  }
  if (!hasDialog && !ui::anyPopupOpen() &&
      llvm::any_of(features(), [&](Feature *feature) { return feature->press(key); }))
    return true;
  if (ui::isTypingLines() && (key == "Enter" || key == "Up" || key == "Down"))
    return true;
  if (key == "Tab" || key == "Shift+Tab") {
    ui::stopTyping();
    ui::moveFocus(key == "Tab" ? FocusMove::NextGroup : FocusMove::PreviousGroup);
    return true;
  }
  if (key == "Esc" && (hasDialog || ui::anyPopupOpen() || ui::isTyping() || ui::hasFocus())) {
    if (hasDialog && !ui::anyPopupOpen())
      dismissDialog();
    ui::closePopups();
    ui::stopTyping();
    ui::clearFocus();
    return true;
  }
  if (ui::hasFocus() && (key == "Enter" || (key == "Space" && !ui::isTyping())) &&
      (hasDialog || !ui::isTyping())) {
    ui::activateFocus();
    return true;
  }
  if ((key == "Up" || key == "Down") && (ui::hasFocus() || ui::anyPopupOpen())) {
    ui::stopTyping();
    ui::moveFocus(key == "Down" ? FocusMove::Next : FocusMove::Previous);
    return true;
  }
  if (hasDialog) {
    dialogKey = key;
    return key != info(Command::Quit).key;
  }
  if (!ui::isTyping())
    return false;
  if (key == "Enter") {
    ui::stopTyping();
    ui::clearFocus();
    if (runs.front() && runs.front()->selection.shows(Command::ShowRun))
      handle(Command::RunProgram);
    return true;
  }
  std::optional<Command> command = commandForKey(key);
  llvm::StringRef base = key;
  base.consume_front("Shift+");
  bool typesText = !base.starts_with("Ctrl+") && !(base.size() > 1 && base.front() == 'F');
  return typesText || !command || followsFocus(*command);
}

void Application::press(const std::string &key) {
  if (!pressInControl(key))
    if (std::optional<Command> command = commandForKey(key)) {
      ui::closePopups();
      ui::stopTyping();
      handle(*command);
    }
  grantWishes();
}

void Application::handle(const Request &request, Workspace *run) {
  if (const auto *command = std::get_if<Command>(&request)) {
    if (run == runs.front())
      execute(*command);
    else if (info(*command).panel)
      run->handle(PlacePanel{*command});
  } else if (const auto *file = std::get_if<OpenFile>(&request)) {
    unlessWorkIsLost("Open another source", runs.all(), [this, file = *file] { open(file); });
  } else if (const auto *copied = std::get_if<CopyText>(&request)) {
    copy(copied->text);
  } else if (const auto *news = std::get_if<Notice>(&request)) {
    notice = news->text;
  } else if (!run) {
    return;
  } else if (const auto *picked = std::get_if<PickRun>(&request)) {
    runs.bringToFront(picked->index);
  } else if (const auto *range = std::get_if<CopyIr>(&request)) {
    copy(*range, *run);
  } else if (const auto *input = std::get_if<ChooseInputFile>(&request)) {
    chooseFile({"Load an input from a .npy file", FilePurpose::Open, "",
                [run, input = *input](const std::string &path) {
                  run->handle(SetInput{input.function, input.argument, "@" + path});
                }});
  } else {
    run->handle(request);
  }
  windowFeatures.follow(runs.front());
}

bool Application::grantWishes() {
  bool any = !answers.empty();
  while (!answers.empty()) {
    std::function<void()> answer = std::move(answers.front());
    answers.erase(answers.begin());
    answer();
  }
  windowFeatures.follow(runs.front());
  auto isOpen = [&](const Workspace *run) {
    return llvm::any_of(runs.all(), [&](const auto &other) { return other.get() == run; });
  };
  // Without an owner, they are the window's.
  auto grant = [&](std::vector<FeatureSet::Wish> wishes, Workspace *owner) {
    for (FeatureSet::Wish &wish : wishes) {
      if (owner && !isOpen(owner))
        return;
      any = true;
      Workspace *run = owner ? owner : runs.front();
      if (const auto *request = std::get_if<Request>(&wish))
        handle(*request, run);
      else if (auto *dialog = std::get_if<std::unique_ptr<Dialog>>(&wish))
        showDialog(std::move(*dialog));
      else if (auto *choice = std::get_if<ChooseFile>(&wish))
        chooseFile(std::move(*choice));
      else if (run)
        runs.openFork(std::get<OpenFork>(wish), *run);
    }
  };
  grant(windowFeatures.takeWishes(), nullptr);
  // NOLINTNEXTLINE(modernize-loop-convert): a wish may close a run.
  for (size_t index = 0; index < runs.all().size(); ++index)
    grant(runs.all()[index]->features.takeWishes(), runs.all()[index].get());
  return any;
}

bool Application::enabled(Command command) const {
  const Workspace *run = runs.front();
  if (command == Command::Cancel && (runs.opening() || !runningJobs().empty()))
    return true;
  for (const Feature *feature : features())
    if (std::optional<bool> answer = feature->enabled(command);
        answer && (*answer || command != Command::Cancel))
      return *answer;
  switch (command) {
  case Command::Open:
  case Command::RecordCompiler:
  case Command::Quit:
  case Command::Palette:
  case Command::ToggleTheme:
  case Command::ToggleWatch:
  case Command::ResetZoom:
  case Command::ResetLayout:
    return true;
  case Command::ZoomIn:
    return chosen.zoom < kLargestZoom;
  case Command::ZoomOut:
    return chosen.zoom > kSmallestZoom;
  case Command::NextRun:
  case Command::CompareWithOrigin:
    return run && runs.all().size() > 1;
  case Command::CloseRun:
    return run && run->origin;
  default:
    if (!run && runs.opening())
      return followsFocus(command) || command == Command::ToggleWrap;
    return run ? run->enabled(command) : info(command).offered == CommandInfo::Offered::OnWelcome;
  }
}

void Application::execute(Command command) {
  if (!enabled(command) || changePreferences(chosen, command))
    return;
  notice.clear();
  if (llvm::any_of(features(), [&](Feature *feature) { return feature->execute(command); }))
    return;
  Workspace *run = runs.front();
  if (command == Command::Cancel) {
    windowFeatures.jobs().cancel();
    if (runs.opening())
      return unlessWorkIsLost("Stop", {}, [this] { runs.cancelOpening(); });
  }
  if (command == Command::RecordCompiler)
    return showDialog(std::make_unique<CompilerDialog>(compilerLine));
  if (std::optional<std::string> query = paletteQuery(command, run)) {
    if (command == Command::FindInSteps) {
      run->session->runToEnd();
      run->update();
    }
    return showDialog(std::make_unique<Palette>(*query, suggestions));
  }
  if (manageRuns(command))
    return;
  if (!run || (!startExport(command) && !run->execute(command, chosen)))
    viewCommands.push_back(command);
}

void Application::unlessWorkIsLost(std::string verb,
                                   llvm::ArrayRef<std::unique_ptr<Workspace>> affected,
                                   const std::function<void()> &action, bool isRestart) {
  if (!dialogs.empty() && dynamic_cast<DiscardDialog *>(dialogs.back().get()))
    closeDialog(dialogs.back().get());
  std::vector<std::string> losses;
  std::function<void()> save;
  for (const auto &run : affected) {
    std::vector<std::string> own = run->unsavedWork(isRestart);
    if (!own.empty() && !save)
      save = [this, index = static_cast<size_t>(&run - runs.all().data())] {
        runs.bringToFront(index);
        execute(Command::SaveTrace);
      };
    llvm::append_range(losses, own);
  }
  if (const Workspace *opening = runs.opening())
    llvm::append_range(losses, opening->unsavedWork(/*onRestart=*/false));
  for (const auto &dialog : dialogs)
    if (std::string work = dialog->unsavedWork(); !work.empty())
      losses.push_back(work);
  if (losses.empty())
    return action();
  auto later = [this](const std::function<void()> &answer) {
    return answer ? [this, answer] { answers.push_back(answer); } : std::function<void()>();
  };
  showDialog(std::make_unique<DiscardDialog>(std::move(verb), losses, later(action), later(save)));
}

void Application::showDialog(std::unique_ptr<Dialog> dialog) {
  ui::closePopups();
  ui::stopTyping();
  ui::clearFocus();
  dialogKey.clear();
  dialogs.push_back(std::move(dialog));
}

void Application::showError(std::string title, std::string detail) {
  showDialog(std::make_unique<ErrorDialog>(std::move(title), std::move(detail)));
}

void Application::closeDialog(const Dialog *dialog) {
  auto found = llvm::find_if(dialogs, [&](const auto &open) { return open.get() == dialog; });
  if (found == dialogs.end())
    return;
  ui::stopTyping();
  ui::clearFocus();
  retire(std::move(*found));
  dialogs.erase(found);
  if (!dialogs.empty())
    dialogs.back()->uncovered();
}

void Application::dismissDialog() {
  const Dialog *dialog = dialogs.back().get();
  std::string work = dialog->unsavedWork();
  if (work.empty())
    return closeDialog(dialog);
  auto discard = [this, dialog] { answers.emplace_back([this, dialog] { closeDialog(dialog); }); };
  showDialog(std::make_unique<DiscardDialog>("Close", work, discard, nullptr));
}

void Application::retire(std::shared_ptr<void> old) {
  if (old)
    undertaker.add(
        [old = std::move(old)](const std::stop_token &) { return TaskQueue::Completion(); });
}

} // namespace passlens::window
