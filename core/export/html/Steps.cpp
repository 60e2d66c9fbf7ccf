#include "core/export/html/Steps.h"

#include "core/catalog/Pages.h"
#include "core/export/html/Code.h"
#include "core/export/html/Pictures.h"
#include "core/notes/Notes.h"
#include "core/support/Errors.h"
#include "core/trace/Reading.h"
#include "core/worker/Json.h"

#include <nlohmann/json.hpp>

namespace passlens::html {
namespace {

using nlohmann::json;

/// A browser scrolls through about 33 million pixels, and holds the whole file in memory.
constexpr size_t kMostLines = 1'000'000, kMostSteps = 50'000;
constexpr uint64_t kMostBytes = 250'000'000;

json explain(const PassInfo &pass) {
  json blocks = json::array();
  const catalog::PassDoc *doc = catalog::findPassText(pass.argument);
  if (doc)
    for (const catalog::Block &block :
         catalog::pageOf(*doc, /*inBuiltinPipeline=*/!pass.phase.empty())) {
      json spans = json::array();
      for (const catalog::Span &span : block.spans)
        spans.push_back({static_cast<int>(span.style), span.text});
      blocks.push_back({{"kind", static_cast<int>(block.kind)},
                        {"depth", block.depth},
                        {"marker", block.marker},
                        {"spans", std::move(spans)}});
    }
  return {{"summary", doc && pass.description.empty() ? doc->summary : pass.description},
          {"blocks", std::move(blocks)}};
}

class StepWriter {
public:
  explicit StepWriter(Pool &pool) : pool(pool) {}

  /// Makes `step` the one that the next is compared with.
  llvm::Error startAfter(const Step &step) { return read(step, /*isShown=*/false).takeError(); }

  llvm::Expected<json> add(const Step &step) {
    // A log has the same IR after most steps, and reading each would take most of the time.
    bool repeats =
        views.contains("graphs") && !step.changed && step.lineCount == printer->lineCount;
    auto entry = repeats ? llvm::Expected<json>(views) : read(step, /*isShown=*/true);
    if (!entry)
      return entry;
    json details = step.info();
    for (const char *key : {"diagnostics", "seconds", "ops", "description"})
      details.erase(key);
    entry->update({{"index", step.index},
                   {"name", step.pass.label()},
                   {"phase", step.phase()},
                   {"status", toString(step.status).str()},
                   {"changed", step.changed},
                   {"seconds", step.seconds},
                   {"lines", step.lineCount},
                   {"ops", step.opCount},
                   {"details", pool.add(details)},
                   {"explanation", pool.add(explain(step.pass))}});
    return entry;
  }

private:
  llvm::Expected<json> read(const Step &step, bool isShown) {
    const Step *before = std::exchange(printer, &step);
    std::optional<Scene> earlier = std::exchange(scene, std::nullopt);
    json earlierText = views.value("text", json());
    views = json::object();
    if (step.lineCount > kMostLines)
      return views;

    std::optional<diff::Diff> diff;
    bool hasDiff = earlier && step.changed;
    auto comparing = std::async(hasDiff ? std::launch::async : std::launch::deferred, [&] {
      return hasDiff ? diffSteps(*before, step).moveInto(diff) : llvm::Error::success();
    });
    ir::DocumentPtr document;
    llvm::Error error = readDocument(step).moveInto(document);
    if (document) {
      views["text"] = pool.add(addText(*document, pool));
      scene.emplace(document);
    }
    if (llvm::Error either = llvm::joinErrors(std::move(error), comparing.get()))
      return either;
    if (!isShown)
      return views;

    std::optional<Change> change;
    if (diff)
      change.emplace(*earlier, *diff);
    views["graphs"] = pool.add(addGraphs(*scene, change, pool));
    views["devices"] = pool.add(describeDevices(*scene, change));
    json entry = views;
    if (diff)
      entry.update({{"before", earlierText}, {"diff", pool.add(describeDiff(*diff))}});
    return entry;
  }

  Pool &pool;
  /// The last step that was read, and what the steps that repeat it share.
  const Step *printer = nullptr;
  std::optional<Scene> scene;
  json views = json::object();
};

json listDiagnostics(StepRange steps) {
  json list = json::array();
  for (const auto &step : steps)
    for (const Diagnostic &diagnostic : step->diagnostics)
      list.emplace_back(diagnostic)["step"] = step->index;
  return list;
}

llvm::Error tooLarge(const llvm::Twine &limit) {
  return makeError("a page holds at most {0}; export a range with --from and --step", limit.str());
}

} // namespace

llvm::Expected<json> addSteps(const Extract &extract, llvm::raw_ostream &out) {
  if (extract.steps().size() > kMostSteps)
    return tooLarge(
        llvm::formatv("{0:N} steps, and these are {1:N}", kMostSteps, extract.steps().size()));
  Pool pool(out);
  StepWriter writer(pool);
  if (extract.first > 0 && extract.steps().front()->changed)
    if (llvm::Error error = writer.startAfter(*extract.trace->steps[extract.first - 1]))
      return error;
  json steps = json::array();
  size_t leftOut = 0;
  uint64_t start = out.tell();
  for (const auto &step : extract.steps()) {
    if (llvm::Error error = extract.reach(*step))
      return error;
    if (llvm::Error error = writer.add(*step).moveInto(steps.emplace_back()))
      return error;
    leftOut += step->lineCount > kMostLines;
    if (out.tell() - start > kMostBytes)
      return tooLarge(llvm::formatv("{0} MB, and this one is full at step {1}",
                                    kMostBytes / 1'000'000, step->index));
  }
  if (leftOut)
    extract.remark(llvm::formatv(
        "the IR of {0} of the steps is left out of the page, since it has over {1:N} lines",
        leftOut, kMostLines));
  json diagnostics = listDiagnostics(extract.steps());
  const TraceInfo &info = *extract.trace->info;
  json index = {
      {"source", info.source},
      {"pipeline", info.pipeline},
      {"stepCount", extract.trace->steps.size()},
      {"limits", {{"lines", kMostLines}, {"nodes", kMostNodesDrawn}, {"edges", kMostEdgesDrawn}}},
      {"notes", toJson(extract.chosenNotes())},
      {"diagnosticCount", diagnostics.size()},
      {"diagnostics", pool.add(diagnostics)},
      {"steps", std::move(steps)}};
  pool.finish();
  return index;
}

} // namespace passlens::html
