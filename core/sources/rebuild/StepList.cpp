#include "core/sources/rebuild/StepList.h"

#include "core/sources/log/Messages.h"

#include "llvm/ADT/SetVector.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FormatVariadic.h"

#include <atomic>

namespace passlens::logs {
namespace {

constexpr size_t kOutputOfStep = 64 << 10, kOutputOfTrace = 16 << 20, kOutputBeyondThat = 1 << 10;
constexpr size_t kMaxSubjects = 3, kMaxSubjectBytes = 80;

/// `{0}` is the list of its subjects.
const char *wordingOf(RemarkKind kind) {
  switch (kind) {
  case RemarkKind::Cut:
    return "The dump of {0} is cut off, so its end is missing.";
  case RemarkKind::CutAtStart:
    return "The log is cut off at its start. What is left of the first dump is under the output.";
  case RemarkKind::CutAtEnd:
    return "The log is cut off in the middle of this step's dump.";
  case RemarkKind::Unreadable:
    return "The log has no whole dump under this pass's header, so what the pass did is not shown.";
  case RemarkKind::StrayLine:
    return "Lines in the middle of a dump are not IR. They are under the step's output.";
  case RemarkKind::Wrapped:
    return "Long lines seem to have been wrapped, as by a terminal or a mail program, so their "
           "ends "
           "are missing here. Save the log with '2> FILE'.";
  case RemarkKind::Ambiguous:
    return "Several ops are named {0}, and the log does not say which was dumped. The most "
           "similar one is shown as changed.";
  case RemarkKind::Unplaced:
    return "No earlier dump holds {0}. It is shown at the end of the module.";
  case RemarkKind::NoEarlierDump:
    return "The log does not show the IR before this pass, so all of it counts as new.";
  case RemarkKind::FirstWholeModule:
    return "This is the first dump of the whole module. What earlier dumps lack counts as new.";
  case RemarkKind::NoResult:
    return "The log has no dump after this pass. The IR shown is what the pass was given.";
  case RemarkKind::PartialResult:
    return "The log shows the result of this pass only for the ops that later passes ran on.";
  case RemarkKind::MixedResult:
    return "This change was first seen after the passes that follow this one's header. Some of it "
           "may be theirs, and some of theirs may be its own.";
  case RemarkKind::UnsureOrder:
    return "No op has dumps of both this pass and the one before, so their order is a guess.";
  case RemarkKind::UnsureRun:
    return "This pass runs more than once, and the log does not say which run changed some ops. "
           "They are shown at the first that fits.";
  case RemarkKind::FinalModule:
    return "The result is taken from the module that follows the last dump.";
  case RemarkKind::NewCompilation:
    return "Another compilation seems to start here.";
  case RemarkKind::Output:
  case RemarkKind::FailedOn:
    break;
  }
  return nullptr;
}

std::string listSubjects(llvm::ArrayRef<Remark> remarks, RemarkKind kind) {
  std::vector<std::string> subjects;
  for (const Remark &remark : remarks) {
    if (remark.kind != kind || remark.text.empty())
      continue;
    std::string subject = PrintedOp::read(remark.text, 0).describe().substr(0, kMaxSubjectBytes);
    if (llvm::is_contained(subjects, subject))
      continue;
    if (subjects.size() == kMaxSubjects)
      return llvm::join(subjects, ", ") + " and others";
    subjects.push_back(std::move(subject));
  }
  return llvm::join(subjects, ", ");
}

uint64_t newSnapshotKey() {
  static std::atomic<uint64_t> count;
  return ++count;
}

} // namespace

void StepList::describe(Step &step, llvm::ArrayRef<Remark> remarks) {
  llvm::SmallSetVector<uint8_t, 4> kinds;
  for (const Remark &remark : remarks) {
    if (remark.kind == RemarkKind::Output || remark.kind == RemarkKind::StrayLine)
      attachMessages(remark.text, outputBytes < kOutputOfTrace ? kOutputOfStep : kOutputBeyondThat,
                     step);
    else if (remark.kind == RemarkKind::FailedOn && step.failedOn.empty())
      step.failedOn = PrintedOp::read(remark.text, 0).symbol;
    kinds.insert(static_cast<uint8_t>(remark.kind));
  }
  outputBytes += step.output.size();
  for (uint8_t number : kinds) {
    auto kind = static_cast<RemarkKind>(number);
    compilation += kind == RemarkKind::NewCompilation;
    if (const char *wording = wordingOf(kind))
      step.notes.push_back(llvm::formatv(/*Validate=*/false, wording, listSubjects(remarks, kind)));
  }
  step.compilation = compilation;
}

void StepList::append(Timeline timeline, std::vector<Slot> slots) {
  struct Effect {
    int64_t lines = 0;
    const ModuleText *module = nullptr;
    bool hasChanges = false;
    std::vector<Remark> remarks;
  };
  std::vector<Effect> effects(timeline.events.size());
  for (const Change &change : timeline.changes) {
    Effect &effect = effects[change.event];
    effect.lines += change.lines;
    effect.module = change.slot ? effect.module : change.piece.module;
    effect.hasChanges = true;
  }
  for (const Remark &remark : timeline.remarks)
    effects[remark.event].remarks.push_back(remark);
  auto stretch = std::make_shared<const Stretch>(
      Stretch{text, start, std::move(slots), std::move(timeline.changes)});

  const ModuleText *module = start;
  bool hasChanges = false;
  std::vector<Remark> remarks;
  for (auto [position, event, effect] : llvm::enumerate(timeline.events, effects)) {
    lines += effect.lines;
    module = effect.module ? effect.module : module;
    hasChanges |= effect.hasChanges;
    llvm::append_range(remarks, effect.remarks);
    if (event.dropped)
      continue;

    auto step = std::make_shared<Step>(passes.describe(event));
    step->status = event.crashed  ? StepStatus::Crashed
                   : event.failed ? StepStatus::Failed
                                  : StepStatus::Ok;
    step->index = steps.size();
    step->changed = event.changed && !steps.empty();
    step->lineCount = std::max<int64_t>(lines, 1);
    if (!hasChanges && !steps.empty())
      step->snapshot = steps.back()->snapshot;
    else
      step->snapshot = ModuleState{stretch, static_cast<uint32_t>(position), newSnapshotKey()};
    describe(*step, remarks);
    if (module == &kUnknownModule)
      step->notes.emplace_back(event.pass == PassTable::kInput && !hasChanges
                                   ? "The log does not show the input."
                                   : "The log shows only some ops here, not the whole module.");
    if (event.open && !event.changed && remarks.empty())
      openSteps[event.pass] = steps.size();
    if (step->changed && event.open)
      unconfirmed.push_back(steps.size());
    confirmed += step->changed && !event.open;
    steps.push_back(std::move(step));
    hasChanges = false;
    remarks.clear();
  }
}

void StepList::restartFrom(const ModuleText *module, size_t lineCount) {
  start = module;
  lines = lineCount;
}

void StepList::forgetOpenStepsFrom(size_t first) {
  for (auto entry = openSteps.begin(); entry != openSteps.end(); ++entry)
    if (entry->second >= first)
      openSteps.erase(entry);
}

void StepList::dropStartOf(uint32_t pass) {
  auto found = openSteps.find(pass);
  if (found == openSteps.end())
    return;
  size_t dropped = found->second;
  // Those that it ran have ended too.
  forgetOpenStepsFrom(dropped);
  steps.erase(steps.begin() + dropped);
  for (std::shared_ptr<const Step> &step : llvm::drop_begin(steps, dropped)) {
    auto renumbered = std::make_shared<Step>(*step);
    --renumbered->index;
    step = std::move(renumbered);
  }
  for (auto index = std::ranges::upper_bound(unconfirmed, dropped); index != unconfirmed.end();)
    --*index++;
}

void StepList::chargeToEnclosing(uint32_t pass, size_t first) {
  auto from = std::ranges::lower_bound(unconfirmed, first);
  // Where most changes have no After dump, the lack of one says nothing about a pass.
  if (from == unconfirmed.end() || unconfirmed.size() >= confirmed)
    return;
  std::vector<size_t> own(from, unconfirmed.end());
  unconfirmed.erase(from, unconfirmed.end());
  auto isOwn = [&](size_t index) { return std::ranges::binary_search(own, index); };
  std::shared_ptr<const PassInfo> enclosing = passes.describe({.pass = pass});

  Steps ran(steps.begin() + first, steps.end());
  steps.resize(first);
  forgetOpenStepsFrom(first);
  auto add = [&](Step step) {
    step.index = steps.size();
    steps.push_back(std::make_shared<Step>(std::move(step)));
  };
  auto withIrOf = [](Step step, const Step &other, bool changed) {
    step.snapshot = other.snapshot;
    step.lineCount = other.lineCount;
    step.compilation = other.compilation;
    step.changed = changed;
    return step;
  };
  for (auto [offset, step] : llvm::enumerate(ran)) {
    if (!isOwn(first + offset) || &step->pass == enclosing.get()) {
      add(*step);
      continue;
    }
    add(withIrOf(*step, *steps.back(), /*changed=*/false));
    if (!isOwn(first + offset + 1))
      add(withIrOf(Step(enclosing), *step, /*changed=*/true));
  }
}

void StepList::addNote(size_t index, std::string note) {
  auto step = std::make_shared<Step>(*steps[index]);
  step->notes.push_back(std::move(note));
  steps[index] = std::move(step);
}

} // namespace passlens::logs
