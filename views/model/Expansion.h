// The single rewrites of the step that the user has asked to expand.
#pragma once

#include "core/runs/PassReplay.h"
#include "views/model/Analysis.h"
#include "views/model/Results.h"

namespace passlens::views {

/// Unlike the other analyses this runs a pass, so it does nothing until `ask`.
class Expansion {
public:
  explicit Expansion(const std::function<void()> &wake) : lists(wake), diffs(wake) {}

  void ask(const TraceView &trace, size_t step, const SourceOptions &flags);
  /// Ends the work, and forgets the request if there was any work to end.
  void cancel();
  bool busy() const { return lists.busy() || diffs.busy(); }

  /// The rest is only for when this holds.
  bool isOf(size_t step) const { return asked && asked->index == step; }
  Loaded<RewriteList> list() const;
  Loaded<StepDiff> changes(const Rewrite &rewrite) const;

private:
  std::shared_ptr<const Step> asked;
  /// Null if the step is refused.
  std::shared_ptr<const PassReplay> replay;
  std::string refusal;
  mutable Analysis<RewriteList> lists;
  mutable Analysis<StepDiff> diffs;
};

} // namespace passlens::views
