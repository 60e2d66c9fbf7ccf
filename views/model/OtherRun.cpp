#include "views/model/OtherRun.h"

namespace passlens::views {
namespace {

bool isAtWork(const SessionView &view) {
  return view.state == SessionState::Opening || view.state == SessionState::Running;
}

} // namespace

OtherRun::OtherRun(const Session &own, std::shared_ptr<Session> other, std::string title,
                   const std::function<void()> &wake)
    : session(std::move(other)), title(std::move(title)), own(own), comparisons(wake), diffs(wake) {
  session->runToEnd();
}

bool OtherRun::busy() const { return isAtWork(session->view()); }

Loaded<ComparedRuns> OtherRun::comparison() const {
  SessionView one = own.view(), other = session->view();
  if (other.state == SessionState::Broken)
    return {.error = other.error};
  if (isAtWork(one) || isAtWork(other))
    return {.working = true};
  auto compute = [left = one.trace, right = other.trace](
                     const std::stop_token &stop) -> llvm::Expected<ComparedRuns> {
    auto result = compareRuns(*left, *right, stop);
    if (!result)
      return result.takeError();
    return ComparedRuns{std::move(*result), left, right};
  };
  return comparisons.getStoppable(llvm::formatv("{0} {1}", one.trace.get(), other.trace.get()), 0,
                                  compute);
}

Loaded<StepDiff> OtherRun::changes(const ComparedRuns &runs, const AlignedStep &row) const {
  const auto &left = runs.left->steps[row.left], &right = runs.right->steps[row.right];
  return diffs.get(llvm::formatv("{0} {1}", left.get(), right.get()),
                   foldedBytes(*left) + foldedBytes(*right),
                   [left, right]() -> llvm::Expected<StepDiff> {
                     auto diff = diffAcrossRuns(*left, *right);
                     if (!diff)
                       return diff.takeError();
                     return StepDiff(StepDiff::kNoStep, StepDiff::kNoStep, std::move(*diff));
                   });
}

} // namespace passlens::views
