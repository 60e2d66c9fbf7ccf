#include "core/runs/PassReplay.h"

#include "core/sources/Worker.h"
#include "core/support/Errors.h"
#include "core/trace/PassInput.h"

#include "llvm/ADT/StringExtras.h"

namespace passlens {
namespace {

std::string firstMessage(const StepInfo &info) {
  auto error = std::ranges::find(info.diagnostics, Severity::Error, &Diagnostic::severity);
  return error == info.diagnostics.end() ? toString(info.status).str() : error->message;
}

} // namespace

struct PassReplay::Outcome {
  StepInfo info;
  std::vector<uint64_t> unitHashes;
};

llvm::Expected<PassReplay> PassReplay::of(const TraceView &trace, size_t step,
                                          SourceOptions flags) {
  if (step == 0)
    return makeError("step 0 is the input; choose a pass");
  const PassInfo &pass = trace.steps[step]->pass;
  if (pass.argument.empty())
    return makeError("'{0}' cannot be run again, since the source does not give its flag",
                     pass.name);
  PassReplay replay;
  replay.before = trace.steps[step - 1];
  replay.after = trace.steps[step];
  replay.flags = std::move(flags);
  replay.flags.pipeline = "builtin.module(" + pass.spelling() + ")";
  return replay;
}

llvm::Expected<PassReplay::Outcome> PassReplay::run(std::vector<uint64_t> moments,
                                                    llvm::function_ref<void(Rewrite)> onRewrite,
                                                    llvm::function_ref<void(MomentText)> onText,
                                                    const std::stop_token &stop) const {
  ModuleSource module{"step " + std::to_string(before->index)};
  if (llvm::Error error = readPassInput(*before).moveInto(module.content))
    return error;
  auto worker = Worker::start(module, flags, std::move(moments));
  if (!worker)
    return worker.takeError();
  auto interrupt = [&] { return stop.stop_requested(); };
  auto plan = (*worker)->receivePlan(interrupt);
  if (!plan)
    return makeError("passlens-opt cannot run '{0}'; a plugin's pass needs --load-pass-plugin\n{1}",
                     after->pass.label(),
                     llvm::StringRef(llvm::toString(plan.takeError())).rtrim());
  if (plan->size() != 2)
    return makeError("'{0}' is not a single pass", after->pass.label());

  auto onOther = [&](Message message) {
    if (auto *rewrite = std::get_if<Rewrite>(&message); rewrite && onRewrite)
      onRewrite(std::move(*rewrite));
    else if (auto *text = std::get_if<MomentText>(&message); text && onText)
      onText(std::move(*text));
  };
  Outcome outcome;
  std::vector<uint64_t> hashes;
  for (bool isInput : {true, false}) {
    (*worker)->requestStep();
    std::optional<StepEvent> event = (*worker)->receiveStep(interrupt, onOther);
    if (!event)
      return makeError("cancelled");
    if (isInput && event->info.status != StepStatus::Ok)
      return makeError("passlens-opt cannot read the IR of step {0}: {1}", before->index,
                       firstMessage(event->info));
    llvm::append_range(hashes, llvm::map_range(event->newUnits, std::mem_fn(&Unit::hash)));
    outcome = {std::move(event->info)};
    for (uint32_t unit : event->units)
      if (unit < hashes.size())
        outcome.unitHashes.push_back(hashes[unit]);
  }
  return outcome;
}

llvm::Expected<RewriteList> PassReplay::list(const std::stop_token &stop) const {
  RewriteList found;
  auto outcome =
      run({}, [&](Rewrite rewrite) { found.rewrites.push_back(std::move(rewrite)); }, {}, stop);
  if (!outcome)
    return outcome.takeError();
  auto recorded = after->snapshot();
  if (!recorded)
    return recorded.takeError();
  if (outcome->info.status != StepStatus::Ok)
    found.note = "The pass did not get to its end: " + firstMessage(outcome->info);
  else if (!std::ranges::equal(outcome->unitHashes, (*recorded)->units(), {}, {}, &Unit::hash))
    found.note = "Run alone on the printed IR, the pass gave another text than the step has, so "
                 "these rewrites may differ from those of the recorded run.";
  auto coarse = llvm::find_if(found.rewrites, [](const Rewrite &rewrite) {
    return !rewrite.pattern.empty() && rewrite.from + 1 < rewrite.to;
  });
  if (coarse != found.rewrites.end())
    found.note +=
        llvm::formatv("{0}The IR is large, so from rewrite {1} on, folds and the removal of "
                      "dead ops are in the diff of the next pattern.",
                      found.note.empty() ? "" : " ", coarse - found.rewrites.begin() + 1);
  return found;
}

llvm::Error PassReplay::diff(llvm::ArrayRef<Rewrite> rewrites,
                             llvm::function_ref<void(size_t, diff::Diff)> take,
                             const std::stop_token &stop) const {
  if (rewrites.empty())
    return llvm::Error::success();
  std::vector<uint64_t> moments;
  for (const Rewrite &rewrite : rewrites)
    llvm::append_values(moments, rewrite.from, rewrite.to);
  moments.erase(llvm::unique(moments), moments.end());

  size_t done = 0;
  MomentText earlier;
  auto onText = [&](MomentText later) {
    if (done < rewrites.size() && later.moment == rewrites[done].to) {
      bool custom = earlier.custom && later.custom;
      take(done++, diff::Diff(diff::UnitText{custom ? *earlier.custom : earlier.generic},
                              diff::UnitText{custom ? *later.custom : later.generic}));
    }
    earlier = std::move(later);
  };
  auto outcome = run(std::move(moments), {}, onText, stop);
  if (!outcome)
    return outcome.takeError();
  if (done < rewrites.size())
    return makeError("the IR around this rewrite could not be printed: {0}",
                     outcome->info.status == StepStatus::Ok ? "the pass took another course"
                                                            : firstMessage(outcome->info));
  return llvm::Error::success();
}

std::string nameRewrite(const Rewrite &rewrite) {
  return rewrite.pattern.empty() ? "(outside patterns)" : rewrite.pattern;
}

std::string placeRewrite(const Rewrite &rewrite) {
  std::string place = rewrite.op;
  if (!rewrite.symbol.empty())
    place += " in @" + rewrite.symbol;
  if (rewrite.line && !rewrite.pattern.empty())
    place += ", line " + std::to_string(rewrite.line);
  return place;
}

} // namespace passlens
