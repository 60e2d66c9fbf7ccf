// A search for the first pass that changes the program's result, and its panel.
#pragma once

#include "core/reduce/Bisection.h"
#include "views/Feature.h"

namespace passlens::views {

class Bisecting {
public:
  explicit Bisecting(Host &host) : host(host) {}

  bool isBusy() const { return isWaiting || (job && job->isRunning()); }
  /// It begins in `update`, once the input's functions are known.
  void start();
  void update();
  void markStep(size_t step, std::vector<Mark> &marks) const;
  std::unique_ptr<PanelView> createPanel() const;

private:
  class Panel;

  /// What the job has found so far.
  struct Findings {
    std::shared_ptr<const TraceView> trace;
    reduce::Bisection bisection;
  };
  struct Mailbox {
    std::mutex mutex;
    Findings findings;
  };

  void finish(std::string failure, bool isCancelled);

  Host &host;
  enum class Stage : uint8_t { NotRun, Running, Done, Cancelled, Failed } stage = Stage::NotRun;
  bool isWaiting = false;
  std::shared_ptr<Job> job;
  std::shared_ptr<Mailbox> mailbox;
  Findings findings;
  std::string error;
};

} // namespace passlens::views
