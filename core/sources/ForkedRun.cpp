#include "core/sources/ForkedRun.h"

#include "core/history/StepLinks.h"
#include "core/ir/Characters.h"
#include "core/support/Errors.h"
#include "core/trace/Reading.h"
#include "core/worker/Encoding.h"
#include "core/worker/PipelineText.h"

#include "llvm/ADT/DenseSet.h"
#include "llvm/ADT/StringExtras.h"

#include <map>

namespace passlens {
namespace {

/// The blobs of a worker's first event, which is not stored yet.
class FirstBlobs : public BlobStore {
public:
  explicit FirstBlobs(const StepEvent &event) : blobs(event.newBlobs) {}

  llvm::Error read(BlobId blob, std::string &appendTo) const override {
    if (blob == 0 || blob > blobs.size())
      return makeError("the fork's input refers to text that is missing");
    appendTo += blobs[blob - 1];
    return llvm::Error::success();
  }

private:
  llvm::ArrayRef<std::string> blobs;
};

llvm::Error forEachOp(const Snapshot &snapshot,
                      llvm::function_ref<void(const OpRecord &, const SourceLocation &)> visit) {
  for (size_t unit = 0; unit < snapshot.units().size(); ++unit) {
    auto table = readUnitOps(snapshot, unit);
    if (!table)
      return table.takeError();
    for (const OpRecord &op : table->ops)
      visit(op, op.location < table->locations.size() ? table->locations[op.location]
                                                      : SourceLocation());
  }
  return llvm::Error::success();
}

std::string spell(const SourceLocation &location) {
  // A long one is cut short, and distinct attributes are numbered anew in each.
  if (llvm::StringRef full = location.full;
      !full.empty() && !full.ends_with("...") && !full.contains(ir::kDistinctOpening))
    return full.str();
  if (location.file.empty())
    return "unknown";
  std::string file;
  llvm::raw_string_ostream escaped(file);
  llvm::printEscapedString(location.file, escaped);
  return llvm::formatv("\"{0}\":{1}:{2}", file, location.line, location.column);
}

/// Passes copy locations into the IR, as in the message of an assertion. Lines keep their numbers.
llvm::Expected<std::string> printWithLocations(const Snapshot &snapshot) {
  auto text = snapshot.text(Literals::Full);
  if (!text)
    return text.takeError();
  ir::DocumentPtr document = ir::Document::read(std::move(*text));
  std::map<size_t, std::string> byEnd;
  if (llvm::Error error = forEachOp(snapshot, [&](const OpRecord &op, const SourceLocation &place) {
        if (ir::OpId found = document->opAtLine(op.line);
            found != ir::kNone && document->ops[found].firstLine == op.line)
          byEnd.try_emplace(document->ops[found].text.end, spell(place));
      }))
    return error;
  std::string located;
  size_t copied = 0;
  for (const auto &[end, location] : byEnd)
    (located += document->text().slice(std::exchange(copied, end), end)) +=
        " loc(" + location + ")";
  return located += document->text().substr(copied);
}

/// Without the closing brace, after which MLIR prints a blank line that a log does not have, and
/// the aliases, of which a log may keep unused ones.
std::vector<uint64_t> contentOf(const Snapshot &snapshot) {
  std::vector<uint64_t> hashes;
  for (const Snapshot::UnitPtr &unit : snapshot.units())
    if (unit->kind != UnitKind::Frame && unit->kind != UnitKind::Aliases)
      hashes.push_back(unit->hash);
  return hashes;
}

} // namespace

llvm::Expected<ForkJob> prepareFork(const SourceOptions &options) {
  const Fork &fork = *options.fork;
  for (const PassInfo &pass : fork.passes)
    if (pass.argument.empty())
      return makeError("'{0}' cannot be run again, since the source does not give its flag; leave "
                       "it out of the pipeline",
                       pass.name);
  ForkJob job{.options = options};
  job.options.pipeline = spellPipeline(fork.passes);
  job.options.devices.clear();
  job.options.runsReproducer = false;
  job.options.confinesPasses |= !fork.hasOwnPasses;
  if (fork.ir) {
    job.module = {llvm::formatv("step {0}", fork.sharedSteps), *fork.ir};
    return job;
  }
  if (!fork.sharedSteps)
    return makeError("the input could not be loaded, so no pass can run on it; edit it first");
  job.module.name = llvm::formatv("step {0}", fork.sharedSteps - 1);
  auto input = fork.parent->steps[fork.sharedSteps - 1]->snapshot();
  if (!input)
    return input.takeError();
  if (history::hasGaps(**input))
    return makeError("the log does not show all the IR of {0}; fork at a later step, or add "
                     "--mlir-print-ir-module-scope to the compiler's flags",
                     job.module.name);
  if (llvm::Error error = printWithLocations(**input).moveInto(job.module.content))
    return error;
  return job;
}

llvm::Error ForkedRun::matchInput(const StepEvent &input) {
  if (!fork.sharedSteps)
    return llvm::Error::success();
  auto shared = fork.parent->steps[fork.sharedSteps - 1]->snapshot();
  if (!shared)
    return shared.takeError();
  Trace first({}, std::make_shared<FirstBlobs>(input));
  if (llvm::Error error = first.append({.newUnits = input.newUnits, .units = input.units}))
    return error;
  std::shared_ptr<const Snapshot> before = *shared,
                                  after = llvm::cantFail(first.view()->steps[0]->snapshot());
  inputDiffers = contentOf(*after) != contentOf(*before);
  hidesInput = !fork.ir && !inputDiffers && input.info.status == StepStatus::Ok;
  if (!history::isRecorded(*before, *after))
    return llvm::Error::success();

  llvm::DenseMap<uint32_t, std::pair<Identity, SourceLocation>> sharedOps;
  if (llvm::Error error = forEachOp(*before, [&](const OpRecord &op, const SourceLocation &place) {
        sharedOps[op.line] = {{op.id, op.origin}, place};
        highestSharedId = std::max(highestSharedId, op.id);
      }))
    return error;
  history::UntouchedLines untouched;
  llvm::DenseMap<uint32_t, history::Link> links;
  if (inputDiffers) {
    untouched = history::UntouchedLines(*before, *after, /*recorded=*/false);
    auto inferred = history::inferLinks(*before, *after, untouched);
    if (!inferred)
      return inferred.takeError();
    for (const history::Link &link : *inferred)
      links.try_emplace(link.after, link);
  }
  return forEachOp(*after, [&](const OpRecord &op, const SourceLocation &place) {
    // What the user has added was made from nothing.
    history::Link link = links.lookup_or(op.line, history::Link{untouched.backward(op.line)});
    auto known = link.before == ir::kNone ? sharedOps.end() : sharedOps.find(link.before);
    if (known == sharedOps.end() || link.relation != history::Relation::Same)
      return;
    identities[op.id] = known->second.first;
    if (place.file == inputName)
      locations.try_emplace({place.line, place.column}, known->second.second);
  });
}

OpId ForkedRun::rename(OpId id) const {
  return id ? identities.lookup_or(id, Identity{id + highestSharedId}).id : 0;
}

void ForkedRun::relocate(SourceLocation &location) const {
  if (location.file == inputName)
    location = locations.lookup_or({location.line, location.column}, location);
}

llvm::Error ForkedRun::adopt(StepEvent &event) {
  if (eventCount++ == 0)
    if (llvm::Error error = matchInput(event))
      return error;
  size_t earlierBlobs = std::exchange(blobCount, blobCount + event.newBlobs.size());
  if (!highestSharedId)
    return llvm::Error::success();

  llvm::DenseSet<BlobId> done;
  for (const Unit &unit : event.newUnits) {
    if (unit.ops <= earlierBlobs || unit.ops > blobCount || !done.insert(unit.ops).second)
      continue;
    std::string &blob = event.newBlobs[unit.ops - earlierBlobs - 1];
    OpTable table = decodeOpTable(blob).value_or(OpTable());
    for (OpRecord &op : table.ops) {
      Identity known = identities.lookup_or(op.id, Identity{rename(op.id), rename(op.origin)});
      op.id = known.id;
      op.origin = known.origin;
    }
    for (SourceLocation &location : table.locations)
      relocate(location);
    blob = encodeOpTable(table);
  }
  for (auto &[op, source] : event.info.merges)
    std::tie(op, source) = std::pair(rename(op), rename(source));
  for (Diagnostic &diagnostic : event.info.diagnostics) {
    relocate(diagnostic.location);
    for (Diagnostic &note : diagnostic.notes)
      relocate(note.location);
  }
  return llvm::Error::success();
}

std::shared_ptr<const TraceInfo> ForkedRun::describe(llvm::ArrayRef<PassInfo> ownPlan) const {
  auto info = std::make_shared<TraceInfo>();
  info->source = fork.parent->info->source;
  info->devices = fork.parent->info->devices;
  for (const auto &step : whole.steps) {
    info->plan.push_back(step->pass);
    info->plan.back().phase = step->phase();
  }
  std::string phase = info->plan.empty() ? "" : info->plan.back().phase;
  if (!fork.sharedSteps)
    info->plan.push_back(ownPlan.front());
  else if (!hidesInput)
    info->plan.push_back(
        {.name = (fork.ir ? kEditStepName : kReprintStepName).str(),
         .phase = phase,
         .description = fork.ir ? "Your edit. The ops that it kept are matched by their text"
                                : "The IR of the step before, as passlens-opt reads it"});
  // One of the fork's passes may be a registered pipeline, which the worker splits into many.
  llvm::ArrayRef<PassInfo> asked = fork.passes;
  for (const PassInfo &pass : ownPlan.drop_front()) {
    auto *same = llvm::find_if(asked.take_front(2), [&](const PassInfo &other) {
      return other.argument == pass.argument;
    });
    if (same != asked.take_front(2).end()) {
      phase = same->phase.empty() ? phase : same->phase;
      asked = {same + 1, asked.end()};
    }
    info->plan.emplace_back(pass).phase = phase;
  }
  std::vector<PassInfo> passes;
  llvm::copy_if(info->plan, std::back_inserter(passes),
                [](const PassInfo &pass) { return !pass.argument.empty(); });
  info->pipeline = spellPipeline(passes);
  return info;
}

std::shared_ptr<const TraceView> ForkedRun::extend(const TraceView &own) {
  if (whole.info->plan.empty()) {
    whole.steps = StepRange(fork.parent->steps).take_front(fork.sharedSteps);
    whole.info = describe(own.info->plan);
  }
  for (const auto &ran : llvm::drop_begin(own.steps, whole.steps.size() - offset())) {
    size_t index = whole.steps.size();
    auto step = std::make_shared<Step>(
        std::shared_ptr<const PassInfo>(whole.info, &whole.info->plan[index]), *ran);
    step->index = index;
    step->changed = ran->index ? ran->changed : index && inputDiffers;
    step->compilation = index ? whole.steps.back()->compilation : 1;
    step->lineCount = ran->lineCount;
    step->byteCount = ran->byteCount;
    step->snapshot = ran->snapshot;
    whole.steps.push_back(std::move(step));
  }
  return std::make_shared<TraceView>(whole);
}

} // namespace passlens
