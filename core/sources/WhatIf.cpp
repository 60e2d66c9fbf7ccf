#include "core/sources/WhatIf.h"

#include "core/sources/BuiltinPlan.h"
#include "core/sources/Worker.h"
#include "core/support/Errors.h"
#include "core/trace/Reading.h"

#include "llvm/ADT/StringExtras.h"

namespace passlens {
namespace {

using devices::Outcome;
using devices::Overrides;
using devices::Placement;

/// The passes that act on the default device and on pins, and the one that completes a placement.
constexpr llvm::StringLiteral kReadsDefault = "iree-hal-materialize-target-devices";
constexpr llvm::StringLiteral kReadsPins = "passlens-stream-place-ops";
constexpr llvm::StringLiteral kLastPass = "passlens-stream-insert-transfers";

size_t indexOf(llvm::ArrayRef<PassInfo> plan, llvm::StringRef argument) {
  return llvm::find_if(plan, [&](const PassInfo &pass) { return pass.argument == argument; }) -
         plan.begin();
}

/// The recorded ops of a step, by their lines in the whole snapshot.
struct StepOps {
  std::map<uint32_t, OpRecord> records;
  /// The line of the worker's input that each comes from.
  std::map<uint32_t, uint32_t> inputLines;

  uint32_t inputLineOf(const Placement &placement) const {
    auto found = inputLines.find(placement.line);
    return found == inputLines.end() ? ir::kNone : found->second;
  }
};

llvm::Expected<StepOps> readOps(const Step &step) {
  auto snapshot = step.snapshot();
  if (!snapshot)
    return snapshot.takeError();
  StepOps result;
  for (size_t unit = 0; unit < (*snapshot)->units().size(); ++unit) {
    auto table = readUnitOps(**snapshot, unit);
    if (!table)
      return table.takeError();
    for (const OpRecord &op : table->ops) {
      result.records[op.line] = op;
      if (op.location < table->locations.size())
        result.inputLines[op.line] = table->locations[op.location].line - 1;
    }
  }
  return result;
}

/// The line at step `to` of the op that became the one on `line` at the later step `from`.
llvm::Expected<uint32_t> followBack(const TraceView &trace, size_t from, uint32_t line, size_t to) {
  std::optional<OpRecord> op;
  uint32_t found = line;
  for (size_t index = from; from != to && index + 1 > to; --index) {
    if (op && !trace.steps[index + 1]->changed && index != to)
      continue;
    auto ops = readOps(*trace.steps[index]);
    if (!ops)
      return ops.takeError();
    auto match = ops->records.find(line);
    for (OpId id :
         op ? llvm::SmallVector<OpId, 2>{op->id, op->origin} : llvm::SmallVector<OpId, 2>()) {
      match = llvm::find_if(ops->records, [&](const auto &one) { return one.second.id == id; });
      if (match != ops->records.end())
        break;
    }
    if (match == ops->records.end())
      return makeError("the op on line {0} is made after step {1}, where devices are chosen; pin "
                       "an op of that step",
                       line + 1, to);
    std::tie(found, op) = *match;
  }
  return found;
}

struct Run {
  devices::Report report;
  StepOps ops;
};

llvm::Expected<Run> runPasses(const ModuleSource &module, const SourceOptions &options,
                              const std::stop_token &stop) {
  auto stopped = [&] { return stop.stop_requested(); };
  auto worker = Worker::start(module, options);
  if (!worker)
    return worker.takeError();
  TraceInfo info;
  if (llvm::Error error = (*worker)->receivePlan(stopped).moveInto(info.plan))
    return error;
  auto file = TraceFile::create(info);
  if (!file)
    return file.takeError();
  Trace trace(info, *file);
  for (const PassInfo &pass : info.plan) {
    (*worker)->requestStep();
    std::optional<StepEvent> event = (*worker)->receiveStep(stopped);
    if (!event)
      return makeError("cancelled");
    if (const StepInfo &step = event->info; step.status != StepStatus::Ok)
      return makeFailure("running again, {0} {1}{2}", pass.label(), toString(step.status),
                         step.diagnostics.empty() ? "" : ": " + step.diagnostics.back().message);
    if (llvm::Error error = (*file)->append(*event))
      return error;
    if (llvm::Error error = trace.append(std::move(*event)))
      return error;
  }
  std::shared_ptr<const Step> last = trace.view()->steps.back();
  auto document = readDocument(*last);
  if (!document)
    return document.takeError();
  auto ops = readOps(*last);
  if (!ops)
    return ops.takeError();
  return Run{devices::analyze(**document), std::move(*ops)};
}

/// The pass that makes the choices of `overrides`, which were asked at `step`, at step `start`.
llvm::Expected<std::string> overridingPass(const TraceView &trace, size_t step, size_t start,
                                           const ir::Document &startText,
                                           const Overrides &overrides,
                                           const devices::Report &asked) {
  // In hexadecimal, so that no name can end the option.
  std::vector<std::string> pins;
  for (const auto &[line, device] : overrides.pins) {
    auto earlier = followBack(trace, step, line, start);
    if (!earlier)
      return earlier.takeError();
    // An inserted transfer descends from the op that needs it, which must not move in its place.
    ir::OpId op = startText.opAtLine(*earlier);
    if (llvm::is_contained(llvm::map_range(asked.transfers, std::mem_fn(&devices::Transfer::line)),
                           line) &&
        (op == ir::kNone || !startText.ops[op].name.ends_with(".transfer")))
      return makeError("the transfer on line {0} was inserted for the op that uses it; pin that op",
                       line + 1);
    pins.push_back(std::to_string(*earlier + 1) + ":" + llvm::toHex(device));
  }
  std::string text = "passlens-override-placement{";
  if (!pins.empty())
    text += "pins=" + llvm::join(pins, ",") + " ";
  if (!overrides.defaultDevice.empty())
    text += "default=" + llvm::toHex(overrides.defaultDevice);
  return text + "}";
}

llvm::Expected<Outcome> runAgain(const TraceView &trace, size_t step, const Overrides &overrides,
                                 const devices::Report &asked, llvm::ArrayRef<PassInfo> plan,
                                 SourceOptions options, const std::stop_token &stop) {
  size_t reader = indexOf(plan, overrides.defaultDevice.empty() ? kReadsPins : kReadsDefault);
  Outcome outcome{.step = std::min(step, reader - 1)};
  outcome.method =
      llvm::formatv("The passes ran again from step {0} to {1}", outcome.step, kLastPass);
  const Step &start = *trace.steps[outcome.step];
  auto document = readDocument(start);
  if (!document)
    return document.takeError();
  auto change = overridingPass(trace, step, outcome.step, **document, overrides, asked);
  if (!change)
    return change.takeError();
  ModuleSource module{"step " + std::to_string(outcome.step)};
  if (llvm::Error error = start.text(Literals::Full).moveInto(module.content))
    return error;

  // The original runs again too, so that the locations on both sides are lines of the start.
  llvm::ArrayRef<PassInfo> passes =
      plan.take_front(indexOf(plan, kLastPass) + 1).drop_front(outcome.step + 1);
  std::string pipeline = llvm::join(llvm::map_range(passes, std::mem_fn(&PassInfo::spelling)), ",");
  options.pipeline = pipeline;
  auto before = runPasses(module, options, stop);
  if (!before)
    return before.takeError();
  options.pipeline = *change + "," + pipeline;
  auto after = runPasses(module, options, stop);
  if (!after)
    return after.takeError();
  outcome.before = std::move(before->report);
  outcome.after = std::move(after->report);
  devices::findMoves(
      outcome, **document, [&](const Placement &op) { return before->ops.inputLineOf(op); },
      [&](const Placement &op) { return after->ops.inputLineOf(op); });
  return outcome;
}

} // namespace

llvm::Expected<Outcome> tryOverrides(const TraceView &trace, size_t step,
                                     const Overrides &overrides, SourceOptions options,
                                     const std::stop_token &stop) {
  auto document = readDocument(*trace.steps[step]);
  if (!document)
    return document.takeError();
  Outcome outcome{.step = step, .inferred = true, .before = devices::analyze(**document)};
  if (llvm::Error error = devices::check(overrides, outcome.before))
    return error;

  llvm::ArrayRef<PassInfo> recorded = trace.info->plan;
  if (trace.info->dumps == 0 && trace.info->pipeline.empty()) {
    options.pipeline.reset();
    options.devices = trace.info->devices;
    auto plan = builtinPlan(options, stop);
    if (!plan)
      return plan.takeError();
    // A trace of another release may have other passes.
    auto isSame = [](const PassInfo &a, const PassInfo &b) { return a.argument == b.argument; };
    if (size_t count = indexOf(*plan, kLastPass);
        llvm::equal(recorded.take_front(count), llvm::ArrayRef(*plan).take_front(count), isSame))
      return runAgain(trace, step, overrides, outcome.before, *plan, options, stop);
  }
  outcome.method = "Inferred from IREE's rules, since only the built-in pipeline can run again";
  outcome.after = devices::analyze(**document, overrides);
  auto ownLine = [](const Placement &op) { return op.line; };
  devices::findMoves(outcome, **document, ownLine, ownLine);
  return outcome;
}

} // namespace passlens
