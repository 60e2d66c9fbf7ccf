// The window's state, and what each key and request does to it.
#pragma once

#include "app/window/Window.h"
#include "app/window/Workspace.h"
#include "views/shell/FileDialog.h"
#include "views/shell/Welcome.h"

namespace passlens::window {

class Application {
public:
  /// `wake` makes the window draw, and may be called from any thread.
  Application(WindowOptions options, std::function<void()> wake);

  /// A frame is `update`, any number of `press` and `handle`, and `draw`.
  void update();
  /// `key` is spelled as in the command table.
  void press(const std::string &key);
  void handle(const views::Request &request);
  void draw(ui::Rect screen);

  const views::Preferences &preferences() const { return chosen; }
  std::string title() const;
  bool wantsToQuit() const { return quit; }

private:
  bool enabled(views::Command command) const;
  /// Returns whether the key was for a dialog, a popup, a text field or the focus ring.
  bool pressInControl(const std::string &key);
  bool changePreferences(views::Command command);

  void on(views::Command command);
  void on(views::Dock dock) { workspace->selection.focus = dock; }
  void on(const views::OpenFile &request);
  void on(const views::ShowHistory &request) { workspace->showHistory(request.path); }
  void on(const views::GoToStep &request) { workspace->goToStep(request.step); }
  void on(const views::GoToLine &request) { workspace->goToLine(request.step, request.line); }
  void on(const views::SelectLine &request);
  void on(const views::PickSymbol &request);
  void on(const views::ToggleInGraph &request);
  void on(graph::Kind kind) { workspace->selection.graph.kind = kind; }
  void on(const views::PickEntryPoint &request) { workspace->selection.entryPoint = request.name; }
  void on(const views::PickOp &request) { workspace->pickOp(request.place); }
  void on(const views::PickName &request) { workspace->listUses(request); }
  void on(const views::Notice &request) { notice = request.text; }
  void on(const views::PickRunDevices &request);
  void on(const views::SetInput &request);
  void on(const views::ChooseInputFile &request);
  void on(const views::CopyIr &request);
  void on(const views::CopyText &request);

  void finishOpening();
  void openPalette(std::string query);
  void chooseFile(llvm::StringRef title, views::FileDialog::Purpose purpose, llvm::StringRef name,
                  std::function<void(const std::string &)> onChosen);
  /// Returns false if the command is not an export.
  bool startExport(views::Command command);
  void setDialog(std::unique_ptr<views::Dialog> next);
  void showError(std::string title, std::string detail);
  /// Runs `write` in the background. If it fails, the status bar says so.
  void remember(std::function<llvm::Error()> write);
  /// Destroys `old` in the background, since it may have to wait for its threads.
  void retire(std::shared_ptr<void> old);

  const WindowOptions options;
  const std::function<void()> wake;
  views::Preferences chosen, saved;
  views::Suggestions suggestions;
  views::WelcomeView welcome;
  /// A source replaces the open one only once it has a step to show.
  std::unique_ptr<Workspace> workspace, opening;
  std::unique_ptr<views::Dialog> dialog;
  /// Where the file dialog starts.
  std::string lastFolder;
  /// What was last typed to record a compiler.
  std::string compilerLine;
  std::string notice;
  bool quit = false;

  /// For the next `draw`.
  std::vector<views::Command> viewCommands;
  std::string dialogKey;
  views::TaskQueue writer{wake}, undertaker{wake};
};

} // namespace passlens::window
