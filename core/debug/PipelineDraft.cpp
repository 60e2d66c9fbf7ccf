#include "core/debug/PipelineDraft.h"

#include "core/worker/PipelineText.h"

namespace passlens::debug {

PipelineDraft::PipelineDraft(const TraceView &trace, size_t step)
    : original(listSteps(trace, step)) {
  for (auto [index, pass] : llvm::enumerate(original)) {
    current.push_back({pass, true, index});
    bool isFinished = index < trace.steps.size();
    bool startsCompilation = index && isFinished &&
                             trace.steps[index]->compilation != trace.steps[index - 1]->compilation;
    if (startsFork(pass) || startsCompilation)
      lockedRows = index + 1;
  }
}

size_t PipelineDraft::insert(size_t row, llvm::ArrayRef<PassInfo> passes) {
  row = std::clamp(row, lockedRows, current.size());
  earlier.push_back(current);
  for (const PassInfo &pass : passes)
    current.insert(current.begin() + row++, Row{pass});
  return row - 1;
}

size_t PipelineDraft::move(size_t row, bool down) {
  size_t other = down ? row + 1 : row - 1;
  if (!isEditable(row) || !isEditable(other))
    return row;
  earlier.push_back(current);
  std::swap(current[row], current[other]);
  // Its phase would else get a second heading.
  current[other].pass.phase.clear();
  return other;
}

void PipelineDraft::replace(size_t row, llvm::ArrayRef<PassInfo> passes) {
  if (!isEditable(row) ||
      (passes.size() == 1 && passes[0].spelling() == current[row].pass.spelling()))
    return;
  insert(row + 1, passes);
  current.erase(current.begin() + row);
}

void PipelineDraft::remove(size_t row) { replace(row, {}); }

void PipelineDraft::toggle(size_t row) {
  if (!isEditable(row))
    return;
  earlier.push_back(current);
  current[row].enabled = !current[row].enabled;
}

void PipelineDraft::disableFrom(size_t row, llvm::function_ref<bool(const PassInfo &)> isUnwanted) {
  earlier.push_back(current);
  for (row = std::max(row, lockedRows); row < current.size(); ++row)
    current[row].enabled &= !isUnwanted(current[row].pass);
}

void PipelineDraft::undo() {
  if (!canUndo())
    return;
  current = std::move(earlier.back());
  earlier.pop_back();
}

std::vector<PassInfo> PipelineDraft::enabledPasses() const {
  std::vector<PassInfo> passes;
  for (const Row &row : enabledRows())
    passes.push_back(row.pass);
  return passes;
}

size_t PipelineDraft::countSame() const {
  size_t count = 0;
  for (auto [row, was] : llvm::zip(enabledRows(), original)) {
    if (row.pass.label() != was.label() || row.pass.options != was.options ||
        row.pass.nesting != was.nesting)
      break;
    ++count;
  }
  return count;
}

bool PipelineDraft::isChanged() const {
  return llvm::range_size(enabledRows()) != original.size() || countSame() != original.size();
}

std::optional<std::string> PipelineDraft::summarize() const {
  std::vector<const PassInfo *> added;
  size_t next = 0, kept = 0;
  std::optional<size_t> dropped;
  for (const Row &row : enabledRows()) {
    if (!row.step) {
      added.push_back(&row.pass);
      continue;
    }
    if (*row.step < next)
      return std::nullopt;
    if (*row.step > next)
      dropped = next;
    next = *row.step + 1;
    ++kept;
  }
  if (kept + 1 == original.size() && added.empty())
    return "Without " + original[dropped.value_or(next)].label();
  if (kept == original.size() && added.size() == 1)
    return "With " + added.front()->label();
  return std::nullopt;
}

size_t PipelineDraft::countShared(const TraceView &trace) const {
  size_t count = std::min(countSame(), trace.steps.size());
  return count - (trace.steps[count - 1]->status != StepStatus::Ok);
}

Fork PipelineDraft::fork(const SessionView &run) const {
  size_t shared = countShared(*run.trace);
  std::vector<PassInfo> passes = enabledPasses();
  return {.parent = run.trace,
          .sharedSteps = shared,
          .passes = llvm::ArrayRef(passes).drop_front(std::max<size_t>(shared, 1)),
          .hasOwnPasses = run.hasOwnPasses};
}

std::string PipelineDraft::spelling() const {
  std::vector<PassInfo> passes = enabledPasses();
  llvm::erase_if(passes, [](const PassInfo &pass) { return pass.argument.empty(); });
  return spellPipeline(passes);
}

} // namespace passlens::debug
