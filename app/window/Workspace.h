// One open source, and the user's place in it.
#pragma once

#include "app/window/Journey.h"
#include "app/window/ProgramRunner.h"
#include "views/shell/WorkspaceView.h"

namespace passlens::window {

class Workspace {
public:
  Workspace(const SourceOptions &source, const std::function<void()> &wake);

  /// Takes in what the background work has done. The rest needs `model` to have a step.
  void update();

  bool enabled(views::Command command) const;
  /// Returns false for a command that is left to the views.
  bool execute(views::Command command);
  void goToStep(size_t step);
  void goToLine(size_t step, uint32_t line);
  void pickOp(history::Place place);
  void listUses(const views::PickName &name);
  /// Shows the whole module again if `symbol` is empty.
  void showHistory(std::string symbol);
  /// Runs both to their ends, and shows where they part.
  void compareWith(SourceOptions other, const std::function<void()> &wake);
  /// The name of the file or of the compiler.
  std::string title() const;
  /// Keeps the panels and the inputs of the workspace that this one restarts.
  void inherit(const Workspace &earlier);

  const SourceOptions source;
  /// Shared with the tasks that save it.
  const std::shared_ptr<Session> session;
  views::Model model;
  views::Selection selection;
  views::WorkspaceView view;

private:
  /// The step to select once the pipeline gets there.
  struct Goal {
    size_t step;
    /// Go on past steps that change nothing.
    bool needsChange = false;
  };

  void narrowToHistory();
  void pursueGoal();
  Journey::Stop here() const;
  void arriveAt(const Journey::Stop &stop);
  /// Drops all that names a line of the steps as they were.
  void forgetPlaces();
  void pursueUnplaced();
  void select(size_t step);
  void show(views::Command panel);
  void place(views::Command panel);

  ProgramRunner runner;
  views::Analysis<TraceView> histories;
  Journey journey;
  std::optional<Goal> goal;
  /// Until the user picks a main panel, it is the IR for the input and the diff for a pass.
  bool panelChosen = false;
  bool started = false;
  /// The first op without a device is to be shown, once the analysis has found it.
  bool seeksUnplaced = false;
};

} // namespace passlens::window
