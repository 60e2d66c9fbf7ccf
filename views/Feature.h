// How a part of the window that lives in a folder of its own joins in. Features.cpp lists them.
#pragma once

#include "views/Panels.h"
#include "views/model/Jobs.h"
#include "views/shell/Dialog.h"

namespace passlens::views {

/// The window, as a feature sees it. For the UI thread only.
class Host {
public:
  virtual ~Host() = default;

  /// Always so for the features of a run. The next three are only for when it holds.
  virtual bool hasRun() const = 0;
  /// It has at least one step. `model().stepping` is how the run was opened.
  virtual const Model &model() const = 0;
  virtual const Selection &selection() const = 0;
  virtual std::shared_ptr<Session> session() const = 0;
  /// Makes the window draw, from any thread. An `Analysis` or a `TaskQueue` is made with it.
  virtual const std::function<void()> &wake() const = 0;

  /// Takes effect before the next frame.
  virtual void request(Request request) = 0;
  /// The dialog covers any other. It is closed with its run.
  virtual void showDialog(std::unique_ptr<Dialog> dialog) = 0;
  virtual void showError(std::string title, std::string detail) = 0;
  virtual void chooseFile(std::string title, FilePurpose purpose, std::string suggestedName,
                          std::function<void(const std::string &path)> onChosen) = 0;
  /// Shows `name` in the status bar while `work` runs, with its progress and Cancel.
  virtual std::shared_ptr<Job> startJob(std::string name, Job::Work work) = 0;
  /// Runs `forked` to its end beside this run, and shows it at `step`. `title` is for the list of
  /// runs, such as "Without cse".
  virtual void openFork(SourceOptions forked, std::string title, size_t step) = 0;
};

/// A sign on a row of the timeline, or beside a line of IR.
struct Mark {
  ui::Icon icon;
  ui::Role role = ui::Role::Accent;
  std::string tip;
  std::function<void()> onClick;
  /// For an offer, such as to set a breakpoint.
  bool onlyWhileHovered = false;
};

/// All of it is called on the UI thread but the destructor, which runs in the background after the
/// feature's jobs and dialogs have ended, and must not use the host.
class Feature {
public:
  virtual ~Feature() = default;

  /// Before each frame, also while the run is not in front.
  virtual void update() {}

  /// No answer leaves a built-in command to the window, and enables any other.
  virtual std::optional<bool> enabled(Command command) const { return std::nullopt; }
  /// Is offered every enabled command before the window, and returns whether it took it. One that
  /// nobody takes shows its panel, or else reaches the panels as `context.got(command)`.
  virtual bool execute(Command command) { return false; }
  /// Is offered every key while no dialog is open, even during typing. Returns whether it took it.
  virtual bool press(llvm::StringRef key) { return false; }

  /// Once for each run and each command that has a `panel`. Null for one that is not its own.
  virtual std::unique_ptr<PanelView> createPanel(Command command) { return nullptr; }
  /// The panel to bring forward when a step that is not ok is selected.
  virtual std::optional<Command> panelForFailure(const Step &step) const { return std::nullopt; }
  /// May cut a strip off the whole workspace, before the timeline and the docks are laid out.
  virtual void drawAround(ui::Rect &area, const Context &context) {}
  /// May cut banners off the top of the main dock.
  virtual void drawBanners(ui::Rect &area, const Context &context) {}
  /// After all else but dialogs.
  virtual void drawOver(const Context &context) {}

  /// These four are asked in each frame, about what is in view. The step may not have run yet.
  virtual void markStep(size_t step, std::vector<Mark> &marks) {}
  /// Adds a paragraph to the tooltip of a row in the timeline.
  virtual std::string explainStep(size_t step) { return ""; }
  /// `step` is the one that printed the text: see `ParsedIr::step`. Lines count from 0.
  virtual void markLine(size_t step, uint32_t line, std::vector<Mark> &marks) {}
  /// Adds a paragraph to the tooltip of the token that the mouse rests on.
  virtual std::string explainWord(const ParsedIr &source, uint32_t line, llvm::StringRef word) {
    return "";
  }

  /// What would be lost with the run, such as "2 notes". The user is asked before that happens.
  virtual std::string unsavedWork() const { return ""; }
  /// Whether `inherit` carries all of that into a run that replaces this one.
  virtual bool survivesRestart() const { return false; }
  /// Save Trace has written the run to `path`.
  virtual void traceSaved(const std::string &path) {}
  /// The run is a fork of that of `earlier`, or else replaces it. `earlier` is of the same class.
  virtual void inherit(const Feature &earlier, bool isFork) {}
};

/// The one of `features` that is a `T`, or null.
template <typename T>
T *findFeature(llvm::ArrayRef<Feature *> features) {
  for (Feature *feature : features)
    if (auto *found = dynamic_cast<T *>(feature))
      return found;
  return nullptr;
}

} // namespace passlens::views
