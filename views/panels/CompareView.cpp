#include "views/panels/CompareView.h"

#include "views/States.h"

namespace passlens::views {

using namespace ui;

namespace {

std::string titleOf(const Step &step, llvm::StringRef run) {
  std::string title = llvm::formatv("{0}, step {1}", run, step.index);
  return step.status == StepStatus::Ok ? title : title + ", " + toString(step.status).str();
}

} // namespace

void CompareView::draw(Rect area, const Context &context) {
  Panel panel("compare", area);
  const OtherRun *other = context.model.otherRun.get();
  if (!other && context.enabled(Command::CompareWithOrigin))
    return EmptyState{Icon::Exchange, "Compare the fork with the original",
                      "This runs both to their ends, and finds the first step where they part.",
                      Command::CompareWithOrigin}
        .draw(area, context);
  if (!other)
    return EmptyState{Icon::Exchange, "Compare this run with another",
                      "Choose a trace, a log or a module, to find the first step where they part.",
                      Command::CompareWith}
        .draw(area, context);
  Loaded<ComparedRuns> loaded = other->comparison();
  if (!loaded.value && !loaded.working)
    return failedState("The runs cannot be compared", loaded.error, Command::CompareWith)
        .draw(area, context);
  if (!await(loaded, "Comparing the runs…", area, context))
    return;
  bool isNew = std::exchange(shown, loaded.value) != loaded.value;
  if (isNew) {
    list.pick(shown->firstDifference.value_or(shown->rows.size() - 1));
    followedStep = context.selection.step;
  }
  followSelection(context);

  std::string heading = shown->isUnfinished ? "The runs agree so far" : "The runs never part";
  if (shown->firstDifference)
    heading = llvm::formatv("The runs part at step {0}", shown->rows[*shown->firstDifference].left);
  bool moved = list.draw(
      "aligned", heading, shown->rows.size(), [&](size_t index) { return describe(index); }, area,
      context);
  const AlignedStep &row = shown->rows[list.picked()];
  if (isNew || moved)
    context.request(GoToStep{row.left});
  ComparedRuns runs{{}, shown->left, shown->right};
  AlignedStep pair = row;
  std::array titles = {titleOf(*runs.left->steps[row.left], "This run"),
                       titleOf(*runs.right->steps[row.right], other->title)};
  // What a fork has brought in reads as added.
  if (context.model.stepping.fork) {
    std::swap(runs.left, runs.right);
    std::swap(pair.left, pair.right);
    std::swap(titles[0], titles[1]);
  }
  diff.drawBesideList(other->changes(runs, pair), titles,
                      row.same ? "Both runs have the same IR here"
                               : "The IR is the same, but only one run failed",
                      area, context);
}

void CompareView::followSelection(const Context &context) {
  size_t step = context.selection.step;
  if (std::exchange(followedStep, step) == step || shown->rows[list.picked()].left == step)
    return;
  if (auto row = std::ranges::find(shown->rows, step, &AlignedStep::left); row != shown->rows.end())
    list.pick(row - shown->rows.begin());
}

PickList::Row CompareView::describe(size_t index) const {
  const AlignedStep &row = shown->rows[index];
  std::string steps = !row.rightRuns ? llvm::formatv("Step {0}, only here", row.left).str()
                      : !row.leftRuns
                          ? llvm::formatv("Step {0}, only in the other", row.right).str()
                          : llvm::formatv("Steps {0} and {1}", row.left, row.right).str();
  return {nameRow(row, *shown->left, *shown->right), steps + (row.same ? " · same" : " · differs"),
          row.same ? Role::Text : Role::Modified};
}

} // namespace passlens::views
