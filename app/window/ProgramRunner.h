// Builds programs from the open source and runs them, in the background.
#pragma once

#include "core/runtime/CompiledProgram.h"
#include "views/Context.h"

namespace passlens::window {

class ProgramRunner {
public:
  ProgramRunner(const SourceOptions &source, std::function<void()> wake);

  const views::RunState &state() const { return current; }

  /// The run begins in `update`, once the pipeline has finished.
  void start(bool verify);
  void cancel();
  void update(const views::Model &model, const views::Selection &selection);

private:
  /// A kind of device, or nothing for the source's own; and whether it has references.
  using Target = std::pair<std::string, bool>;

  /// Builds the next program that is missing, or else runs them all.
  void proceed();
  void compile(const Target &target);
  void run();
  void fail(std::string error) { current = {views::RunStage::Failed, nullptr, std::move(error)}; }

  /// As the source was opened. What a trace says of its own pipeline is never run.
  const runtime::BuildOptions opened;
  views::RunState current;
  runtime::RunOptions options;
  std::vector<Target> targets;
  std::shared_ptr<const Step> input, kernels, last;
  /// Kept, so that other inputs need no second build.
  std::map<Target, runtime::CompiledProgram> programs;
  views::TaskQueue queue;
};

} // namespace passlens::window
