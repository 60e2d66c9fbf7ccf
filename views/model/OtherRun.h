// The run that the open one is compared with.
#pragma once

#include "core/runs/Comparison.h"
#include "core/sources/Session.h"
#include "views/model/Analysis.h"
#include "views/model/Results.h"

namespace passlens::views {

struct ComparedRuns : Comparison {
  std::shared_ptr<const TraceView> left, right;
};

class OtherRun {
public:
  /// Runs `other` to its end. `own` is the open source, and must outlive this.
  OtherRun(const Session &own, std::shared_ptr<Session> other, std::string title,
           const std::function<void()> &wake);

  const std::shared_ptr<Session> session;
  std::string title;

  bool busy() const;
  /// The steps that have finished are still compared.
  void cancel() { session->cancel(); }

  /// Waits until both runs stand still.
  Loaded<ComparedRuns> comparison() const;
  Loaded<StepDiff> changes(const ComparedRuns &runs, const AlignedStep &row) const;

private:
  const Session &own;
  mutable Analysis<ComparedRuns> comparisons;
  mutable Analysis<StepDiff> diffs;
};

} // namespace passlens::views
