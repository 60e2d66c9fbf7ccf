// The open source with its forks, and the run that is about to join or replace them.
#pragma once

#include "app/window/Workspace.h"

namespace passlens::window {

class Runs {
public:
  /// `retire` is given each run that is closed, while it is still whole.
  Runs(std::function<void()> wake, std::function<void(std::unique_ptr<Workspace>)> retire)
      : wake(std::move(wake)), retire(std::move(retire)) {}

  /// The original is first.
  llvm::ArrayRef<std::unique_ptr<Workspace>> all() const { return runs; }
  /// Null while there is none, or while a source is opened in the place of them all.
  Workspace *front() const;
  void bringToFront(size_t index) { frontIndex = std::min(index, runs.size() - 1); }
  void showNext() { frontIndex = (frontIndex + 1) % runs.size(); }

  /// What is there stays until the new run has something to show.
  Workspace &open(const SourceOptions &source);
  void openFork(const OpenFork &fork, const Workspace &origin);
  /// Reads the source of the run in front again.
  void restart();
  void cancelOpening() { abandon(); }
  /// Null if there is none.
  Workspace *opening() const { return pending.get(); }
  /// For the status bar, while a run is opened behind the one in front.
  std::string activity() const;
  /// Whether such a run only waits for a dialog to close.
  bool isWaiting() const { return pending && isReady(/*holdsStill=*/false); }

  void closeFront();
  void closeAll();

  struct Outcome {
    enum class Kind : uint8_t { None, Opened, Reloaded, Failed, ReloadFailed } kind = Kind::None;
    std::string title, error;
  };
  /// While `holdsStill`, the run in front is only replaced if the user has asked for that.
  Outcome update(bool watchesFile, bool holdsStill);
  /// The original's file has changed, and it has not been run again.
  bool isStale() const;

private:
  enum class Purpose : uint8_t { Open, Fork, Restart, Reload };

  void begin(const SourceOptions &source, Purpose why, const Workspace *from);
  void abandon();
  bool isReady(bool holdsStill) const;
  void admit(bool holdsStill);

  const std::function<void()> wake;
  const std::function<void(std::unique_ptr<Workspace>)> retire;
  std::vector<std::unique_ptr<Workspace>> runs;
  size_t frontIndex = 0;

  std::unique_ptr<Workspace> pending;
  Purpose purpose = Purpose::Open;
  /// The run that `pending` is a fork of or replaces, and the step that it is to show.
  const Workspace *earlier = nullptr;
  size_t wantedStep = 0;
  /// How many changes of the original's file have been acted on.
  size_t changesSeen = 0;
};

} // namespace passlens::window
