#include "app/window/Application.h"

#include "app/window/Settings.h"
#include "views/States.h"
#include "views/shell/Bars.h"
#include "views/shell/CompilerDialog.h"
#include "views/shell/Palette.h"
#include "views/ui/Focus.h"
#include "views/ui/Overlays.h"
#include "views/ui/TextField.h"

namespace passlens::window {

using namespace views;

Application::Application(WindowOptions given, std::function<void()> wake)
    : options(std::move(given)), wake(std::move(wake)), chosen(loadPreferences()), saved(chosen),
      suggestions{findSamples(), loadRecentFiles()} {
  if (options.source || !options.stepping.command.empty())
    on(OpenFile{options.source.value_or(""), options.stepping.command});
  if (opening && options.other)
    opening->compareWith(*options.other, this->wake);
}

void Application::update() {
  writer.deliver();
  if (opening)
    finishOpening();
  if (workspace)
    workspace->update();
  if (chosen != saved && !ui::mouseHeld()) {
    saved = chosen;
    remember([preferences = chosen] { return savePreferences(preferences); });
  }
}

std::string Application::title() const {
  return workspace ? workspace->title() + " – passlens" : "passlens";
}

void Application::draw(ui::Rect screen) {
  std::vector<Request> requests;
  auto isEnabled = [&](Command command) { return enabled(command); };
  Actions actions{isEnabled, requests, chosen};
  std::optional<Context> context;
  if (workspace && !opening)
    context.emplace(Context{actions, workspace->model, workspace->selection, viewCommands});

  ui::fill(screen, ui::Role::Editor);
  drawTopBar(screen.cutTop(ui::em(2.4f)), workspace != nullptr, actions);
  if (opening) {
    EmptyState{.title = "Opening " + opening->title() + "…", .action = Command::Cancel}.draw(
        screen, actions);
  } else if (context) {
    ui::Rect status = screen.cutBottom(ui::em(1.65f));
    workspace->view.draw(screen, *context);
    drawStatusBar(status, notice, *context);
  } else {
    welcome.draw(screen, suggestions, actions);
  }
  if (dialog && !dialog->draw({actions, context ? &*context : nullptr, dialogKey}))
    setDialog(nullptr);

  viewCommands.clear();
  dialogKey.clear();
  for (const Request &request : requests)
    handle(request);
  if (!requests.empty() || writer.busy())
    ui::keepAnimating();
}

bool Application::pressInControl(const std::string &key) {
  using ui::FocusMove;
  if (key == "Tab" || key == "Shift+Tab") {
    ui::stopTyping();
    ui::moveFocus(key == "Tab" ? FocusMove::NextGroup : FocusMove::PreviousGroup);
    return true;
  }
  if (key == "Esc" && (dialog || ui::anyPopupOpen() || ui::isTyping() || ui::hasFocus())) {
    ui::closePopups();
    setDialog(nullptr);
    return true;
  }
  if (ui::hasFocus() && (key == "Enter" || (key == "Space" && !ui::isTyping())) &&
      (dialog || !ui::isTyping())) {
    ui::activateFocus();
    return true;
  }
  if ((key == "Up" || key == "Down") && (ui::hasFocus() || ui::anyPopupOpen())) {
    ui::stopTyping();
    ui::moveFocus(key == "Down" ? FocusMove::Next : FocusMove::Previous);
    return true;
  }
  if (dialog) {
    dialogKey = key;
    return true;
  }
  if (!ui::isTyping())
    return false;
  if (key == "Enter") {
    ui::stopTyping();
    ui::clearFocus();
    if (workspace && workspace->selection.shows(Command::ShowRun))
      handle(Command::RunProgram);
    return true;
  }
  std::optional<Command> command = commandForKey(key);
  bool typesText = !key.starts_with("Ctrl+") && !(key.size() > 1 && key.front() == 'F');
  return typesText || !command || followsFocus(*command);
}

void Application::press(const std::string &key) {
  if (pressInControl(key))
    return;
  if (std::optional<Command> command = commandForKey(key)) {
    ui::closePopups();
    ui::stopTyping();
    handle(*command);
  }
}

void Application::handle(const Request &request) {
  bool needsSource = !std::holds_alternative<Command>(request) &&
                     !std::holds_alternative<OpenFile>(request) &&
                     !std::holds_alternative<CopyText>(request);
  if (workspace || !needsSource)
    std::visit([this](const auto &alternative) { on(alternative); }, request);
}

bool Application::enabled(Command command) const {
  switch (command) {
  case Command::Open:
  case Command::RecordCompiler:
  case Command::Quit:
  case Command::Palette:
  case Command::ToggleTheme:
  case Command::ResetZoom:
  case Command::ResetLayout:
    return true;
  case Command::ZoomIn:
    return chosen.zoom < kLargestZoom;
  case Command::ZoomOut:
    return chosen.zoom > kSmallestZoom;
  default:
    return opening ? command == Command::Cancel : workspace && workspace->enabled(command);
  }
}

bool Application::changePreferences(Command command) {
  auto zoomBy = [&](int tenths) {
    chosen.zoom =
        std::clamp((std::round(chosen.zoom * 10) + tenths) / 10, kSmallestZoom, kLargestZoom);
  };
  switch (command) {
  case Command::ToggleTheme:
    chosen.lightTheme = !chosen.lightTheme;
    break;
  case Command::ToggleWrap:
    chosen.wrapLines = !chosen.wrapLines;
    break;
  case Command::ToggleUnified:
    chosen.unifiedDiff = !chosen.unifiedDiff;
    break;
  case Command::ZoomIn:
    zoomBy(1);
    break;
  case Command::ZoomOut:
    zoomBy(-1);
    break;
  case Command::ResetZoom:
    chosen.zoom = 1;
    break;
  case Command::ResetLayout:
    chosen.panes.clear();
    break;
  default:
    return false;
  }
  return true;
}

void Application::on(Command command) {
  if (!enabled(command) || changePreferences(command))
    return;
  notice.clear();
  switch (command) {
  case Command::Open:
    return chooseFile("Open a module, a trace or a log", FileDialog::Purpose::OpenSource, "",
                      [this](const std::string &path) { on(OpenFile{path}); });
  case Command::RecordCompiler:
    return setDialog(std::make_unique<CompilerDialog>(compilerLine));
  case Command::SymbolHistory:
    return workspace->model.historySymbol.empty() ? openPalette({Palette::kHistory})
                                                  : workspace->showHistory("");
  case Command::Restart:
    return on(
        OpenFile{workspace->source.path, workspace->source.command, workspace->source.pipeline});
  case Command::Close:
    suggestions.recentFiles = loadRecentFiles();
    return retire(std::move(workspace));
  case Command::Quit:
    quit = true;
    return;
  case Command::Palette:
    return openPalette("");
  case Command::GoToStep:
    return openPalette({Palette::kSteps});
  case Command::GoToSymbol:
    return openPalette({Palette::kSymbols});
  case Command::GoToLine:
    return openPalette({Palette::kLine});
  case Command::Find:
    return openPalette({Palette::kText});
  case Command::FindInSteps:
    workspace->session->runToEnd();
    workspace->update();
    return openPalette(Palette::kAllSteps + workspace->model.lastPattern);
  case Command::CompareWith:
    return chooseFile("Compare with a trace, a log or a module", FileDialog::Purpose::OpenSource,
                      "", [this](const std::string &path) {
                        SourceOptions other = options.stepping;
                        other.runsReproducer = false;
                        other.path = path;
                        workspace->compareWith(other, wake);
                      });
  default:
    break;
  }
  // While a source is opening, only Cancel gets here.
  if (opening)
    retire(std::move(opening));
  else if (!startExport(command) && !workspace->execute(command))
    viewCommands.push_back(command);
}

void Application::on(const SelectLine &request) {
  if (request.step == workspace->selection.step)
    workspace->selection.cursor = request.line;
}

void Application::on(const PickSymbol &request) {
  workspace->selection.graph.symbol = request.path;
  if (!request.keepsCursor)
    workspace->selection.cursor.reset();
}

void Application::on(const ToggleInGraph &request) {
  if (std::set<std::string> &toggled = workspace->selection.graph.toggled;
      !toggled.erase(request.name))
    toggled.insert(request.name);
}

void Application::on(const PickRunDevices &request) {
  workspace->selection.runDevice = request.device;
  workspace->selection.comparedDevice = request.compared;
}

void Application::on(const SetInput &request) {
  workspace->selection.inputs[{request.function, request.argument}] = request.text;
}

void Application::openPalette(std::string query) {
  setDialog(std::make_unique<Palette>(std::move(query), suggestions));
}

void Application::setDialog(std::unique_ptr<Dialog> next) {
  ui::stopTyping();
  ui::clearFocus();
  retire(std::exchange(dialog, std::move(next)));
}

void Application::showError(std::string title, std::string detail) {
  setDialog(std::make_unique<ErrorDialog>(std::move(title), std::move(detail)));
}

void Application::retire(std::shared_ptr<void> old) {
  if (old)
    undertaker.add(
        [old = std::move(old)](const std::stop_token &) { return TaskQueue::Completion(); });
}

} // namespace passlens::window
