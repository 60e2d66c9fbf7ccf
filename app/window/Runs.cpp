#include "app/window/Runs.h"

namespace passlens::window {

Workspace *Runs::front() const {
  bool isCovered = pending && (purpose == Purpose::Open || purpose == Purpose::Restart);
  return runs.empty() || isCovered ? nullptr : runs[frontIndex].get();
}

void Runs::begin(const SourceOptions &source, Purpose why, const Workspace *from) {
  abandon();
  pending = std::make_unique<Workspace>(source, wake);
  purpose = why;
  earlier = from;
  wantedStep = 0;
}

void Runs::abandon() {
  if (pending)
    retire(std::move(pending));
}

Workspace &Runs::open(const SourceOptions &source) {
  begin(source, Purpose::Open, nullptr);
  return *pending;
}

void Runs::openFork(const OpenFork &fork, const Workspace &origin) {
  // The user has already agreed to leave the run that this would come from.
  if (!front())
    return;
  begin(fork.source, Purpose::Fork, &origin);
  pending->origin = {origin.session, origin.runTitle(), fork.title};
  pending->session->runToEnd();
  wantedStep = fork.step;
}

void Runs::restart() { begin(front()->source, Purpose::Restart, front()); }

std::string Runs::activity() const {
  if (!pending || isWaiting())
    return "";
  return purpose == Purpose::Fork ? "Starting the fork"
                                  : pending->title() + " has changed; running it again";
}

void Runs::closeFront() {
  if (earlier == front())
    abandon();
  retire(std::move(runs[frontIndex]));
  runs.erase(runs.begin() + frontIndex--);
}

void Runs::closeAll() {
  abandon();
  for (std::unique_ptr<Workspace> &run : std::exchange(runs, {}))
    retire(std::move(run));
  frontIndex = 0;
}

bool Runs::isStale() const { return !runs.empty() && runs.front()->fileChanges() > 0 && !pending; }

bool Runs::isReady(bool holdsStill) const {
  const views::Model &model = pending->model;
  if (model.session.state == SessionState::Opening)
    return false;
  if (purpose != Purpose::Reload || model.steps().empty())
    return true;
  bool isShort = model.steps().size() <= wantedStep && model.hasStepsLeft();
  return !holdsStill && !isShort;
}

Runs::Outcome Runs::update(bool watchesFile, bool holdsStill) {
  for (const auto &run : runs)
    run->update();
  bool isReloading = pending && purpose == Purpose::Reload;
  if (!runs.empty() && (!pending || isReloading)) {
    const Workspace &original = *runs.front();
    if (!watchesFile || !original.canBeReplacedUnasked()) {
      if (isReloading) {
        abandon();
        changesSeen = 0;
      }
    } else if (size_t changes = original.fileChanges();
               std::exchange(changesSeen, changes) != changes) {
      begin(original.source, Purpose::Reload, &original);
      wantedStep = original.wantedStep();
      pending->session->runTo(std::max(wantedStep, original.reach()));
    }
  }
  if (!pending)
    return {};
  pending->model.session = pending->session->view();
  if (!isReady(holdsStill))
    return {};

  using enum Outcome::Kind;
  Outcome outcome{purpose == Purpose::Reload ? Reloaded : None, pending->title()};
  if (const views::Model &model = pending->model; model.steps().empty()) {
    outcome.kind = purpose == Purpose::Reload ? ReloadFailed : Failed;
    outcome.error = model.session.error.empty() ? "It holds no steps." : model.session.error;
    abandon();
    return outcome;
  }
  if (purpose == Purpose::Open)
    outcome.kind = Opened;
  admit(holdsStill);
  return outcome;
}

void Runs::admit(bool holdsStill) {
  std::unique_ptr<Workspace> run = std::move(pending);
  if (purpose == Purpose::Open) {
    closeAll();
    changesSeen = 0;
    run->begin();
    return runs.push_back(std::move(run));
  }
  std::unique_ptr<Workspace> &slot =
      *llvm::find_if(runs, [&](const auto &other) { return other.get() == earlier; });
  if (purpose == Purpose::Fork) {
    run->beginAsFork(*slot, wantedStep);
    if (!holdsStill)
      frontIndex = runs.size();
    return runs.push_back(std::move(run));
  }
  run->beginInPlaceOf(*slot, /*keepsPlace=*/purpose == Purpose::Reload);
  if (slot == runs.front())
    changesSeen = 0;
  // Forks stay as they are, and so does the run that they came from.
  for (const std::unique_ptr<Workspace> &other : runs) {
    constexpr llvm::StringLiteral kEarlier = " before it was run again";
    if (other->origin && other->origin->session == slot->session)
      other->origin->title += kEarlier;
    if (other->model.otherRun && other->model.otherRun->session == slot->session)
      other->model.otherRun->title += kEarlier;
  }
  retire(std::exchange(slot, std::move(run)));
}

} // namespace passlens::window
