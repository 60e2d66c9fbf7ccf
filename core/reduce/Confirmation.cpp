#include "core/reduce/Confirmation.h"

#include "core/sources/SourceFiles.h"
#include "core/sources/Worker.h"
#include "core/support/Errors.h"
#include "core/support/Files.h"
#include "core/worker/Reduction.h"

namespace passlens::reduce {
namespace {

using llvm::StringRef;
using Answer = Confirmation::Answer;

constexpr size_t comparedFrames = 3;

/// Of a failure its first error, and of a crash or a hang what we said about it.
StringRef messageOf(const StepReport &step) {
  if (step.status != StepStatus::Failed)
    return step.diagnostics.empty() ? StringRef() : step.diagnostics.back().message;
  auto error = std::ranges::find(step.diagnostics, Severity::Error, &Diagnostic::severity);
  return error == step.diagnostics.end() ? StringRef() : error->message;
}

std::vector<StringRef> innermostFrames(const StepReport &step) {
  std::vector<StringRef> frames;
  for (StringRef line :
       llvm::split(StringRef(step.output).rsplit("innermost first:\n").second, '\n'))
    if (!line.empty() && frames.size() < comparedFrames)
      frames.push_back(line);
  return frames;
}

bool isSameCrash(const StepReport &again, const StepReport &recorded) {
  // These two strike wherever the pass happens to be.
  for (StringRef cause : {"--memory-limit", "overflowed its stack"})
    if (messageOf(again).contains(cause))
      return messageOf(recorded).contains(cause) || innermostFrames(recorded).empty();
  // A log has another program's stack, if it has any.
  return innermostFrames(recorded).empty() || innermostFrames(again) == innermostFrames(recorded);
}

bool endsAlike(const StepReport &again, const StepReport &recorded) {
  if (again.status != recorded.status)
    return false;
  if (again.status == StepStatus::Crashed)
    return isSameCrash(again, recorded);
  return again.status != StepStatus::Failed || messageOf(recorded).empty() ||
         essenceOf(messageOf(again)) == essenceOf(messageOf(recorded));
}

std::string describeEnd(const StepInfo &step) {
  std::string text = "'" + step.pass.label() + "' ";
  if (step.status == StepStatus::Ok)
    return text + "runs without a failure";
  return (text + toString(step.status) + " (" + messageOf(step).split('\n').first + ")").str();
}

/// The first step that is not ok, or else the last.
llvm::Expected<StepInfo> runToEnd(const Case &tried, const std::stop_token &stop) {
  auto worker = Worker::start(tried.module, tried.flags);
  if (!worker)
    return worker.takeError();
  auto interrupt = [&] { return stop.stop_requested(); };
  auto plan = (*worker)->receivePlan(interrupt);
  if (!plan)
    return makeError(
        "{0}. If it is from a plugin, give --load-pass-plugin; or else run the "
        "reproducer with your own tool and --run-reproducer",
        StringRef(llvm::toString(plan.takeError())).split('\n').first.split(';').first);
  for (size_t index = 0;; ++index) {
    (*worker)->requestStep();
    std::optional<StepEvent> event = (*worker)->receiveStep(interrupt);
    if (!event)
      return makeError("it was stopped");
    if (index == 0 && event->info.status != StepStatus::Ok)
      return makeError("passlens-opt cannot read its IR ({0}). Run the reproducer with your own "
                       "tool and --run-reproducer",
                       messageOf(event->info).split('\n').first);
    if (event->info.status != StepStatus::Ok || index + 1 == plan->size())
      return std::move(event->info);
  }
}

} // namespace

std::string Confirmation::str() const {
  const char *verdict = answer == Answer::Reproduces ? "It reproduces: "
                        : answer == Answer::Differs  ? "It does not reproduce: "
                                                     : "It cannot be confirmed: ";
  return verdict + reason + ".";
}

Confirmation confirm(const Case &tried, const Step &recorded, const std::stop_token &stop) {
  auto again = runToEnd(tried, stop);
  if (!again)
    return {Answer::Unknown, llvm::toString(again.takeError())};
  std::string end = describeEnd(*again);
  if (again->pass.label() == recorded.pass.label() && endsAlike(*again, recorded))
    return {Answer::Reproduces,
            recorded.status == StepStatus::Ok ? end + ", as it did in the run" : end};
  if (again->status == StepStatus::Crashed && recorded.status == StepStatus::Crashed)
    end += " at another place";
  return {Answer::Differs, "on the printed IR, " + end + ", but in the run " +
                               describeEnd(recorded.info()) +
                               ". The pass may depend on locations, on the order of uses, or on "
                               "what other passes load or leave behind"};
}

llvm::Expected<Confirmation> exportReproducer(const Origin &origin, size_t step, StringRef path,
                                              const std::stop_token &stop) {
  auto found = caseOfSteps(origin, step, step);
  if (!found)
    return found.takeError();
  std::string &text = found->module.content;
  text = makeReproducer(std::move(text), *found->flags.pipeline);
  if (llvm::Error error = writeFile(path, filesRead(origin.flags), [&](llvm::raw_ostream &out) {
        out << text;
        return llvm::Error::success();
      }))
    return error;
  return confirm(*found, *origin.trace->steps[step], stop);
}

} // namespace passlens::reduce
