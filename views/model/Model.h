// All that the views show of one open source.
#pragma once

#include "core/history/Census.h"
#include "core/history/History.h"
#include "core/ir/Names.h"
#include "core/runs/Search.h"
#include "core/sources/Session.h"
#include "views/model/Analysis.h"
#include "views/model/Expansion.h"
#include "views/model/Graphs.h"
#include "views/model/OtherRun.h"
#include "views/model/Results.h"
#include "views/model/RunState.h"

namespace passlens::views {

/// The application sets the members before each frame. The analyses never block: each is computed
/// in the background when first asked for, so a hidden panel costs nothing.
class Model {
public:
  Model(std::string path, std::function<void()> wake);
  ~Model();

  const std::string path;
  /// Makes the window draw, from any thread.
  const std::function<void()> wake;
  /// How passes are run, for an analysis that runs some again.
  SourceOptions stepping;
  SessionView session;
  RunState run;
  /// If this is set, the steps hold only this symbol, or will once `isFindingHistory` is over.
  std::string historySymbol;
  bool isFindingHistory = false;
  Expansion expansion;
  /// Null until the user compares this run with another.
  std::unique_ptr<OtherRun> otherRun;
  /// The last that matchesInSteps() was asked for.
  mutable std::string lastPattern;

  const std::vector<std::shared_ptr<const Step>> &steps() const { return session.trace->steps; }
  const std::vector<PassInfo> &plan() const { return session.trace->info->plan; }
  /// With those that have not run.
  size_t stepCount() const { return std::max(plan().size(), steps().size()); }
  const PassInfo &pass(size_t step) const {
    return step < steps().size() ? steps()[step]->pass : plan()[step];
  }
  std::string phase(size_t step) const {
    return step < steps().size() ? steps()[step]->phase() : plan()[step].phase;
  }
  bool isLog() const { return session.trace->info->dumps > 0; }
  bool showsHistory() const { return !historySymbol.empty() && !isFindingHistory; }
  bool hasStepsLeft() const {
    return session.state == SessionState::Paused || session.state == SessionState::Running;
  }

  Loaded<ParsedIr> ir(size_t step) const;
  /// What the step changed. Not for step 0.
  Loaded<StepDiff> changes(size_t step) const;
  /// The same for reading. If the pass broke the verifier, its lines are those of no step.
  Loaded<StepDiff> changesToRead(size_t step) const;
  /// While `step` is read, makes the diff of the next that changes anything, and its IR if needed.
  void workAhead(size_t step, bool needsIr) const;
  /// Once the diffs are done, readies the memory for one that cannot be foreseen.
  void readyForJump(size_t step) const;
  /// Between any two steps, in either order, to carry the user's place from one to the other.
  Loaded<StepDiff> bridge(size_t from, size_t to) const;
  /// From a text of another run to one of this.
  Loaded<diff::Diff> edit(const ir::DocumentPtr &before, const ir::DocumentPtr &after) const;
  /// Laid out like the last one that was given, as far as it can be.
  Loaded<FunctionGraph> graph(size_t step, const GraphChoice &choice) const;
  Loaded<devices::Report> devices(size_t step) const;
  /// Not for step 0.
  Loaded<DeviceChanges> deviceChanges(size_t step) const;
  Loaded<devices::Outcome> whatIf(size_t step, const devices::Overrides &overrides) const;
  Loaded<std::vector<EntryPoint>> entryPoints() const;
  Loaded<TextMatches> matches(size_t step, const std::string &text) const;
  /// Waits while passes run.
  Loaded<SearchResult> matchesInSteps(const std::string &pattern) const;

  Loaded<history::History> historyOf(history::Place op) const;
  /// Each `side` works on a question of its own, since a diff shows two steps.
  Loaded<history::Whereabouts> whereabouts(history::Place op, size_t step, diff::Side side) const;
  Loaded<std::vector<uint32_t>> uses(const std::shared_ptr<const ParsedIr> &source,
                                     const ir::Name &name) const;
  Loaded<history::Census> census() const;
  /// `preferred` if it has the text of `step`, and else `step`.
  size_t stepShowing(size_t step, size_t preferred) const {
    return step >= steps().size() || printerOf(step) == printerOf(preferred) ? preferred : step;
  }

private:
  /// The first of the steps up to this one that share its text.
  const std::shared_ptr<const Step> &printerOf(size_t step) const;
  Loaded<StepDiff> compare(Analysis<StepDiff> &analysis, size_t before, size_t after) const;
  /// Runs `compute` on the step's parsed IR. `key` names whatever else it depends on.
  template <typename T, typename Compute>
  Loaded<T> derive(Analysis<T> &analysis, size_t step, const std::string &key,
                   const Compute &compute) const;

  struct Analyses;
  const std::unique_ptr<Analyses> kept;
};

} // namespace passlens::views
