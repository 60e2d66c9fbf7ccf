#include "views/model/Model.h"

#include "core/catalog/GenericDiff.h"
#include "core/ir/Tables.h"
#include "core/sources/WhatIf.h"
#include "core/trace/Reading.h"

#include "llvm/ADT/StringExtras.h"

namespace passlens::views {
namespace {

template <typename T>
std::string keyOf(const std::shared_ptr<T> &input) {
  return std::to_string(reinterpret_cast<uintptr_t>(input.get())) + " ";
}

} // namespace

struct Model::Analyses {
  std::function<void()> wake;
  Analysis<ParsedIr> parsed{wake};
  Analysis<StepDiff> diffs{wake}, bridges{wake};
  Analysis<FunctionGraph> graphs{wake};
  /// What was last asked for, the graph that was on show then, and the last that was ready.
  std::string graphKey;
  std::shared_ptr<const FunctionGraph> earlierGraph, latestGraph;
  Analysis<devices::Report> placements{wake};
  Analysis<DeviceChanges> placementChanges{wake};
  Analysis<devices::Outcome> outcomes{wake};
  Analysis<std::vector<EntryPoint>> functions{wake};
  Analysis<TextMatches> searches{wake};
  Analysis<SearchResult> stepSearches{wake};
  history::LinkCache links;
  history::CensusTaker censusTaker;
  Analysis<history::History> stories{wake};
  Analysis<history::Whereabouts> trailsBefore{wake}, trailsAfter{wake};
  Analysis<std::vector<uint32_t>> useLists{wake};
  Analysis<history::Census> censuses{wake};
  Analysis<diff::Diff> edits{wake};
  bool wasReading = false;
  TaskQueue chores{[] {}};
};

Model::Model(std::string path, std::function<void()> wake)
    : path(std::move(path)), wake(std::move(wake)), expansion(this->wake),
      kept(new Analyses{this->wake}) {}

Model::~Model() = default;

const std::shared_ptr<const Step> &Model::printerOf(size_t step) const {
  while (step > 0 && !steps()[step]->changed)
    --step;
  return steps()[step];
}

Loaded<ParsedIr> Model::ir(size_t step) const {
  const auto &printer = printerOf(step);
  return kept->parsed.get(keyOf(printer), foldedBytes(*printer),
                          [printer] { return parseStep(*printer); });
}

Loaded<StepDiff> Model::compare(Analysis<StepDiff> &analysis, size_t before, size_t after) const {
  const auto &left = printerOf(before), &right = printerOf(after);
  return analysis.get(keyOf(left) + keyOf(right), foldedBytes(*left) + foldedBytes(*right),
                      [left, right] { return compareSteps(*left, *right); });
}

Loaded<StepDiff> Model::changes(size_t step) const { return compare(kept->diffs, step - 1, step); }

Loaded<StepDiff> Model::changesToRead(size_t step) const {
  if (steps()[step]->status != StepStatus::Failed)
    return changes(step);
  const auto &left = printerOf(step - 1), &right = steps()[step];
  return kept->diffs.getStoppable(
      "generic " + keyOf(left) + keyOf(right), foldedBytes(*left) + foldedBytes(*right),
      [left, right, flags = stepping](const std::stop_token &stop) -> llvm::Expected<StepDiff> {
        if (auto generic = catalog::diffInGenericForm(*left, *right, flags, stop))
          return StepDiff(StepDiff::kNoStep, StepDiff::kNoStep, std::move(*generic));
        return compareSteps(*left, *right);
      });
}

void Model::workAhead(size_t step, bool needsIr) const {
  size_t next = step + 1;
  while (next < steps().size() && !steps()[next]->changed)
    ++next;
  if (next >= steps().size())
    return;
  const auto &left = printerOf(next - 1), &right = steps()[next];
  if (needsIr)
    kept->parsed.foresee(keyOf(right), foldedBytes(*right), [right] { return parseStep(*right); });
  kept->diffs.foresee(keyOf(left) + keyOf(right), foldedBytes(*left) + foldedBytes(*right),
                      [left, right] { return compareSteps(*left, *right); });
}

void Model::readyForJump(size_t step) const {
  bool isReading = kept->parsed.busy() || kept->parsed.isForeseeing() || kept->diffs.busy() ||
                   kept->diffs.isForeseeing() || kept->bridges.busy();
  if (std::exchange(kept->wasReading, isReading) && !isReading)
    kept->chores.replace([lines = steps()[step]->lineCount](const std::stop_token &) {
      ir::readyHeapForDiff(lines);
      return TaskQueue::Completion();
    });
}

Loaded<StepDiff> Model::bridge(size_t from, size_t to) const {
  // One step forward is the diff that the IR's margin shows anyway.
  if (from < to && printerOf(to - 1) == printerOf(from))
    return changes(to);
  return compare(kept->bridges, std::min(from, to), std::max(from, to));
}

Loaded<diff::Diff> Model::edit(const ir::DocumentPtr &before, const ir::DocumentPtr &after) const {
  return kept->edits.get(keyOf(before) + keyOf(after), before->text().size() + after->text().size(),
                         [before, after] { return diff::Diff(before, after); });
}

template <typename T, typename Compute>
Loaded<T> Model::derive(Analysis<T> &analysis, size_t step, const std::string &key,
                        const Compute &compute) const {
  Loaded<ParsedIr> source = ir(step);
  if (!source.ready())
    return analysis.waitFor(source);
  return analysis.get(keyOf(source.value->document) + key, source.value->document->text().size(),
                      [document = source.value->document, compute] { return compute(*document); });
}

Loaded<FunctionGraph> Model::graph(size_t step, const GraphChoice &choice) const {
  GraphRequest request{choice, printerOf(step),
                       steps()[step]->changed ? printerOf(step - 1) : nullptr, nullptr,
                       run.outcome};
  std::string key = keyOf(request.printer) + keyOf(request.before) + keyOf(request.run) +
                    std::to_string(choice.tidyings) + " " +
                    std::to_string(static_cast<int>(choice.kind)) + choice.symbol + "\n" +
                    llvm::join(choice.toggled, "\n");
  if (std::exchange(kept->graphKey, key) != key)
    kept->earlierGraph = kept->latestGraph;
  request.earlier = kept->earlierGraph;
  Loaded<FunctionGraph> loaded =
      derive(kept->graphs, step, keyOf(kept->earlierGraph) + key,
             [request](const ir::Document &document) { return drawGraph(document, request); });
  if (loaded.ready())
    kept->latestGraph = loaded.value;
  return loaded;
}

Loaded<devices::Report> Model::devices(size_t step) const {
  return derive(kept->placements, step, "",
                [](const ir::Document &document) { return devices::analyze(document); });
}

Loaded<DeviceChanges> Model::deviceChanges(size_t step) const {
  Loaded<devices::Report> now = devices(step);
  if (!now.ready())
    return kept->placementChanges.waitFor(now);
  std::shared_ptr<const Step> before = steps()[step - 1];
  return kept->placementChanges.get(keyOf(before) + keyOf(now.value), foldedBytes(*before),
                                    [before, after = now.value]() -> llvm::Expected<DeviceChanges> {
                                      auto document = readDocument(*before);
                                      if (!document)
                                        return document.takeError();
                                      return describeChanges(devices::analyze(**document), *after);
                                    });
}

Loaded<devices::Outcome> Model::whatIf(size_t step, const devices::Overrides &overrides) const {
  std::string key = keyOf(steps()[step]) + overrides.defaultDevice;
  for (const auto &[line, device] : overrides.pins)
    key += "\n" + std::to_string(line) + " " + device;
  return kept->outcomes.getStoppable(
      key, foldedBytes(*steps()[step]),
      [trace = session.trace, step, overrides, options = stepping](const std::stop_token &stop) {
        return tryOverrides(*trace, step, overrides, options, stop);
      });
}

Loaded<TextMatches> Model::matches(size_t step, const std::string &text) const {
  return derive(kept->searches, step, text,
                [text](const ir::Document &document) { return findText(document, text); });
}

Loaded<history::History> Model::historyOf(history::Place op) const {
  return kept->stories.getStoppable(
      llvm::formatv("{0}{1} {2}", keyOf(steps().back()), op.step, op.line), 0,
      [this, op, trace = session.trace](const std::stop_token &stop) {
        return historyAt(history::Lineage(trace->steps, kept->links, stop), op);
      });
}

Loaded<history::Whereabouts> Model::whereabouts(history::Place op, size_t step,
                                                diff::Side side) const {
  return (side == diff::Side::Before ? kept->trailsBefore : kept->trailsAfter)
      .getStoppable(keyOf(steps()[step]) + keyOf(steps()[op.step]) + std::to_string(op.line), 0,
                    [this, op, step, trace = session.trace](const std::stop_token &stop) {
                      history::Lineage lineage(trace->steps, kept->links, stop);
                      auto start = lineage.opAt(op);
                      return start ? lineage.follow(*start, step) : start.takeError();
                    });
}

Loaded<std::vector<uint32_t>> Model::uses(const std::shared_ptr<const ParsedIr> &source,
                                          const ir::Name &name) const {
  return kept->useLists.get(llvm::formatv("{0}{1} {2}", keyOf(source), name.spelling, name.target),
                            source->document->text().size(), [source, name] {
                              return ir::linesUsing(*source->document, source->symbols, name);
                            });
}

Loaded<history::Census> Model::census() const {
  return kept->censuses.getStoppable(keyOf(steps().back()), 0,
                                     [this, trace = session.trace](const std::stop_token &stop) {
                                       return kept->censusTaker.take(trace->steps, stop);
                                     });
}

Loaded<SearchResult> Model::matchesInSteps(const std::string &pattern) const {
  lastPattern = pattern;
  if (session.state == SessionState::Running)
    return {.working = true};
  return kept->stepSearches.getStoppable(
      keyOf(session.trace) + pattern, 0,
      [trace = session.trace, pattern](const std::stop_token &stop) {
        return searchSteps(*trace, pattern, stop);
      });
}

Loaded<std::vector<EntryPoint>> Model::entryPoints() const {
  return kept->functions.get(
      keyOf(steps().front()), 0,
      [input = steps().front()]() -> llvm::Expected<std::vector<EntryPoint>> {
        auto source = parseStep(*input);
        if (!source)
          return source.takeError();
        return findEntryPoints(*source);
      });
}

} // namespace passlens::views
