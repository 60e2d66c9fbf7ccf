#pragma once

#include "core/sources/Session.h"
#include "core/sources/Source.h"
#include "core/support/Process.h"
#include "core/worker/Channel.h"

namespace passlens {

/// A `passlens-opt` that runs one pass at a time, as the source of a trace's events.
class Worker {
public:
  /// Asked many times a second while waiting. True ends the wait, and the worker is of no more use.
  using Interrupt = llvm::function_ref<bool()>;

  /// `module` must outlive the worker. `moments` are those of the Job.
  static llvm::Expected<std::unique_ptr<Worker>>
  start(const ModuleSource &module, const SourceOptions &options,
        std::optional<std::vector<uint64_t>> moments = {});

  /// To be called first. Fails if the pipeline or a plugin is refused, or on an interrupt.
  llvm::Expected<std::vector<PassInfo>> receivePlan(Interrupt interrupt);
  /// Starts the next step, the first being step 0.
  void requestStep();
  /// Waits for the step. If the worker dies, that is a crashed step. Gives nothing on an interrupt.
  /// `onInside` gets each Rewrite and MomentText.
  std::optional<StepEvent> receiveStep(Interrupt interrupt,
                                       llvm::function_ref<void(Message)> onInside = {});
  /// After an interrupt: ends the worker, and tells where the pass was.
  StepInfo abandonStep();

private:
  Worker(const ModuleSource &module, double timeout, Descriptor socket,
         std::unique_ptr<ChildProcess> process);

  enum class Wait { Ready, Interrupted, TimedOut };
  Wait waitForMessage(Interrupt interrupt);
  void collectOutput();
  std::string takeOutput();
  double secondsInStep() const;
  void askToGiveUp();
  ExitStatus waitForEnd();
  StepEvent unfinishedStep(std::vector<Diagnostic> diagnostics, bool timedOut);
  std::string symbolOfError(const StepEvent &event) const;
  void showInputAsText(StepEvent &event) const;

  const ModuleSource &module;
  double timeout;
  Descriptor socket;
  Channel channel;
  std::unique_ptr<ChildProcess> process;

  std::vector<PassInfo> plan;
  size_t stepCount = 0;
  std::chrono::steady_clock::time_point requested = std::chrono::steady_clock::now();
  /// Those that came after the time was up. A pass can send diagnostics without end.
  size_t lateMessages = 0;
  struct UnitOutline {
    uint32_t lineCount;
    std::string symbol;
  };
  std::vector<UnitOutline> unitOutlines;
  std::vector<uint32_t> lastUnits;
  uint64_t lastOpCount = 0;
  std::string output;
  size_t droppedOutput = 0;
};

} // namespace passlens
