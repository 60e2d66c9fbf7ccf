// Builds programs from the open source and runs them, in the background.
#pragma once

#include "core/reduce/Case.h"
#include "core/runtime/CompiledProgram.h"
#include "views/Context.h"

namespace passlens::window {

class ProgramRunner {
public:
  ProgramRunner(const SourceOptions &source, std::function<void()> wake);

  const views::RunState &state() const { return current; }

  /// The run begins in `update`, once the pipeline has finished.
  void start(bool verify);
  /// Runs the IR of a finished step instead.
  void startAt(size_t step);
  void cancel();
  void update(const views::Model &model, const views::Selection &selection);

private:
  struct Target {
    /// A kind of device, or nothing for the source's own.
    std::string device;
    bool withReferences = false;
    /// Set if it is not the whole pipeline's program.
    std::optional<size_t> step;

    auto operator<=>(const Target &) const = default;
  };

  static llvm::Expected<runtime::CompiledProgram> build(const Target &target, reduce::Origin origin,
                                                        const std::stop_token &stop);

  /// Builds the next program that is missing, or else runs them all.
  void proceed();
  void compile(const Target &target);
  void run();
  void fail(std::string error) { current = {views::RunStage::Failed, nullptr, std::move(error)}; }

  /// As the source was opened. What a trace says of its own pipeline is never run.
  reduce::Origin origin;
  views::RunState current;
  runtime::RunOptions options;
  std::optional<size_t> chosenStep;
  std::vector<Target> targets;
  std::shared_ptr<const Step> input, kernels;
  /// Kept, so that other inputs need no second build.
  std::map<Target, runtime::CompiledProgram> programs;
  views::TaskQueue queue;
};

} // namespace passlens::window
