// All passes being tried on one step, and what has come of it so far.
#pragma once

#include "core/catalog/Trials.h"
#include "views/Feature.h"

namespace passlens::views {

/// For the UI thread only.
class TrialRun {
public:
  struct Results {
    std::vector<catalog::TrialGroup> groups;
    size_t done = 0, count = 0, changing = 0;
    std::string error;
  };

  explicit TrialRun(Host &host) : host(host), previews(host.wake()) {}

  /// On the selected step, unless that is done or under way.
  void start();
  bool hasStarted() const { return step != nullptr; }
  /// Whether it is about the text of the selected step.
  bool isOfSelection() const;
  bool isRunning() const { return job && job->isRunning(); }
  const Results &results();

  Loaded<StepDiff> preview(const catalog::Trial &trial);

  /// The argument of the pass that the user has picked, if any.
  std::string chosen;
  /// That one, or else the first. Null while there is none.
  const catalog::Trial *picked() const;
  bool canFork() const;
  void fork();

private:
  struct Inbox;

  Host &host;
  std::shared_ptr<const Step> step;
  std::shared_ptr<Job> job;
  std::shared_ptr<Inbox> inbox;
  Results current;
  Analysis<StepDiff> previews;
};

} // namespace passlens::views
