#include "views/model/Expansion.h"

namespace passlens::views {

void Expansion::ask(const TraceView &trace, size_t step, const SourceOptions &flags) {
  asked = trace.steps[step];
  auto made = PassReplay::of(trace, step, flags);
  replay = made ? std::make_shared<PassReplay>(std::move(*made)) : nullptr;
  refusal = llvm::toString(made.takeError());
}

void Expansion::cancel() {
  if (busy())
    asked.reset();
  lists.cancel();
  diffs.cancel();
}

Loaded<RewriteList> Expansion::list() const {
  if (!replay)
    return {.error = refusal};
  return lists.getStoppable(
      llvm::formatv("{0}", asked.get()), 0,
      [replay = replay](const std::stop_token &stop) { return replay->list(stop); });
}

Loaded<StepDiff> Expansion::changes(const Rewrite &rewrite) const {
  auto compute = [replay = replay,
                  rewrite](const std::stop_token &stop) -> llvm::Expected<StepDiff> {
    std::optional<StepDiff> result;
    auto keep = [&](size_t, diff::Diff diff) {
      result.emplace(StepDiff::kNoStep, StepDiff::kNoStep, std::move(diff));
    };
    if (llvm::Error error = replay->diff(rewrite, keep, stop))
      return error;
    return std::move(*result); // NOLINT(bugprone-unchecked-optional-access): set on success.
  };
  return diffs.getStoppable(llvm::formatv("{0} {1}", asked.get(), rewrite.to),
                            2 * foldedBytes(*asked), compute);
}

} // namespace passlens::views
