// Turns the last snapshot into a program and runs it, in the background.
#pragma once

#include "core/runtime/CompiledProgram.h"
#include "views/Context.h"

namespace passlens::window {

class ProgramRunner {
public:
  explicit ProgramRunner(std::function<void()> wake) : queue(std::move(wake)) {}

  const views::RunState &state() const { return current; }

  /// The run begins in `update`, once the pipeline has finished.
  void start() { current = {views::RunStage::FinishingPipeline}; }
  void cancel();
  void update(const views::Model &model, const views::Selection &selection);

private:
  void compile(std::shared_ptr<const Step> step);
  void run();
  void fail(std::string error) { current = {views::RunStage::Failed, nullptr, std::move(error)}; }

  views::RunState current;
  runtime::RunOptions options;
  /// Kept, so that other inputs need no second build.
  std::optional<runtime::CompiledProgram> program;
  views::TaskQueue queue;
};

} // namespace passlens::window
