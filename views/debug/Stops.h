// The breakpoints of one run, and running to them.
#pragma once

#include "core/debug/Breakpoints.h"
#include "views/Feature.h"

namespace passlens::views {

class Stops {
public:
  explicit Stops(Host &host) : host(host) {}

  struct Entry {
    debug::Breakpoint breakpoint;
    bool enabled = true;
    /// It came from Run Until, and the next Run Until replaces it.
    bool isTemporary = false;
  };
  std::vector<Entry> breakpoints;

  /// Why the run last stopped.
  struct Report {
    size_t step = 0;
    bool isHit = false;
    std::string title, detail;
    std::optional<debug::Evidence> evidence;
  };

  /// Both go on from the selected step. The first stops at `breakpoint` only.
  void runUntil(const debug::Breakpoint &breakpoint);
  void resume();
  bool isRunning() const { return job && job->isRunning(); }
  void keep(const debug::Breakpoint &breakpoint);

  bool stopsAt(size_t step);
  void toggleAt(size_t step);

  /// Selects the step that was stopped at, once the model has it.
  void update();
  const Report *reportAt(size_t step) const;
  void dismiss() { isDismissed = true; }

private:
  void start(std::vector<debug::Breakpoint> wanted);
  void finish(const debug::Outcome &outcome, llvm::ArrayRef<debug::Breakpoint> wanted);
  /// Which run of its pass the step is, from 1.
  size_t runOf(size_t step);
  bool isAt(const Entry &entry, size_t step);

  Host &host;
  std::shared_ptr<Job> job;
  std::optional<Report> report;
  bool isShown = false, isDismissed = false;
  std::shared_ptr<const TraceInfo> counted;
  std::vector<size_t> runs;
};

} // namespace passlens::views
