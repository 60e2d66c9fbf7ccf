// One run of a source, and the user's place in it.
#pragma once

#include "app/window/FeatureSet.h"
#include "app/window/FileWatcher.h"
#include "app/window/Journey.h"
#include "app/window/ProgramRunner.h"
#include "views/shell/WorkspaceView.h"

namespace passlens::window {

class Workspace {
public:
  Workspace(const SourceOptions &source, const std::function<void()> &wake);

  /// One of these is called once `model` has a step. All below them need that.
  void begin();
  void beginAsFork(const Workspace &parent, size_t step);
  void beginInPlaceOf(Workspace &earlier, bool keepsPlace);
  bool hasBegun() const { return begun; }

  /// Takes in what the background work has done.
  void update();
  /// After the views have asked for what they need now.
  void workAhead() const;
  bool enabled(views::Command command) const;
  /// Returns false for a command that is left to the views.
  bool execute(views::Command command, const views::Preferences &preferences);
  /// Acts on a request that is about the selection.
  void handle(const views::Request &request);
  /// Runs both to their ends, and shows where they part. The first may come before `begin`.
  void compareWith(SourceOptions other);
  void compareWith(std::shared_ptr<Session> other, std::string otherTitle);

  /// The name of the file or of the compiler; and what tells this run from its forks.
  std::string title() const;
  std::string runTitle() const { return origin ? origin->forkTitle : "Original"; }
  /// How often its file has been saved since it was read. Only a module and a log count.
  size_t fileChanges() const;
  /// The selected step, or the one that the user was at before a run fell short of it.
  size_t wantedStep() const { return missedStep.value_or(selection.step); }
  /// The last step that has run, here or before the run fell short.
  size_t reach() const { return std::max(earlierReach, model.steps().size() - 1); }
  /// A line for each thing that would be lost if this run were closed, or restarted.
  std::vector<std::string> unsavedWork(bool onRestart) const;
  bool canBeReplacedUnasked() const;
  void traceSaved(const std::string &path);
  /// Another run has been saved there.
  void traceReplaced(const std::string &path);

  struct Origin {
    std::shared_ptr<Session> session;
    std::string title, forkTitle;
  };

  const SourceOptions source;
  /// Made before the session, so that it misses no change to what that reads.
  const FileWatcher watcher;
  /// Shared with the tasks that save it.
  const std::shared_ptr<Session> session;
  /// The run that this one is a fork of.
  std::optional<Origin> origin;
  bool isSaved = false;
  std::string savedPath;
  views::Model model;
  views::Selection selection;
  FeatureSet features;
  views::WorkspaceView view;

private:
  /// The step to select once the pipeline gets there.
  struct Goal {
    size_t step;
    /// Go on past steps that change nothing.
    bool needsChange = false;
  };

  /// The op that was selected in the run that this one has replaced.
  struct EarlierOp {
    std::shared_ptr<const Step> step;
    uint32_t line;
  };

  void inherit(const Workspace &earlier, bool isFork);
  void goToStep(size_t step);
  void goToLine(size_t step, uint32_t line);
  void pickOp(history::Place place);
  /// Shows the whole module again if `symbol` is empty.
  void showHistory(std::string symbol);
  void narrowToHistory();
  void pursueGoal();
  Journey::Stop here() const;
  void arriveAt(const Journey::Stop &stop);
  /// Drops all that names a line of the steps as they were.
  void forgetPlaces();
  void pursueUnplaced();
  void pursueEarlierOp();
  void select(size_t step);
  void show(views::Command panel);
  void place(views::Command panel);

  ProgramRunner runner;
  views::Analysis<TraceView> histories;
  std::optional<EarlierOp> earlierOp;
  views::Analysis<uint32_t> laterLines{model.wake};
  views::TaskQueue undertaker{model.wake};
  Journey journey;
  std::optional<Goal> goal;
  /// Until the user picks a main panel, it is the IR for the input and the diff for a pass.
  bool panelChosen = false;
  bool begun = false;
  std::optional<size_t> missedStep;
  /// While an input that was saved with a mistake cuts the run short: how far it had got, and the
  /// panels that were on show.
  size_t earlierReach = 0;
  std::optional<decltype(views::Selection::panels)> earlierPanels;
  /// The first op without a device is to be shown, once the analysis has found it.
  bool seeksUnplaced = false;
};

} // namespace passlens::window
