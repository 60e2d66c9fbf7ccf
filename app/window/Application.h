// The window's state, and what each key and request does to it.
#pragma once

#include "app/window/Runs.h"
#include "app/window/Window.h"
#include "views/shell/OpeningView.h"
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
  void handle(const views::Request &request) { handle(request, runs.front()); }
  void draw(ui::Rect screen);
  /// Once the frame is on the screen, so as not to compete with it.
  void workAhead() const;

  const views::Preferences &preferences() const { return chosen; }
  std::string title() const;
  bool isChoosingFile() const;
  bool wantsToQuit() const { return quit; }

private:
  bool enabled(views::Command command) const;
  /// Those of the run in front, then those of the window.
  std::vector<views::Feature *> features() const;
  std::vector<std::shared_ptr<views::Job>> runningJobs() const;
  views::RunsSummary summarizeRuns() const;
  /// Returns whether the key was for a dialog, a popup, a text field or the focus ring.
  bool pressInControl(const std::string &key);

  /// `run` is the one that the request is about, if there is one.
  void handle(const views::Request &request, Workspace *run);
  /// Does what features and dialogs have asked for. Returns whether there was any.
  bool grantWishes();
  void execute(views::Command command);
  /// Returns false for a command that is not about opening, closing or switching runs.
  bool manageRuns(views::Command command);
  void updateRuns();
  void open(const views::OpenFile &request);
  void copy(const views::CopyIr &request, const Workspace &run);
  void copy(const std::string &text);
  /// Returns false if the command is not an export.
  bool startExport(views::Command command);

  /// Does `action` at once if nothing unsaved is in `affected`, and else once the user agrees.
  void unlessWorkIsLost(std::string verb, llvm::ArrayRef<std::unique_ptr<Workspace>> affected,
                        const std::function<void()> &action, bool isRestart = false);
  void chooseFile(ChooseFile choice);
  void showDialog(std::unique_ptr<views::Dialog> dialog);
  void showError(std::string title, std::string detail);
  void closeDialog(const views::Dialog *dialog);
  /// Closes the dialog in front, once the user agrees if it holds unsaved work.
  void dismissDialog();
  /// Runs `write` in the background. If it fails, the status bar says so.
  void remember(std::function<llvm::Error()> write);
  /// Destroys `old` in the background, since it may have to wait for its threads.
  void retire(std::shared_ptr<void> old);

  const WindowOptions options;
  const std::function<void()> wake;
  views::Preferences chosen, saved;
  views::Suggestions suggestions;
  views::WelcomeView welcome;
  /// Null unless a source is being opened in front.
  std::unique_ptr<views::OpeningView> openingView;
  FeatureSet windowFeatures{wake};
  Runs runs;
  /// The last covers the others.
  std::vector<std::unique_ptr<views::Dialog>> dialogs;
  /// What dialogs have been answered with, to be done once they are no longer being drawn.
  std::vector<std::function<void()>> answers;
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
