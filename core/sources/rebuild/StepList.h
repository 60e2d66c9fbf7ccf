// Turns the events of a timeline into the steps of a trace.
#pragma once

#include "core/sources/rebuild/PassTable.h"
#include "core/sources/rebuild/Rendering.h"
#include "core/trace/Trace.h"

namespace passlens::logs {

using Steps = std::vector<std::shared_ptr<const Step>>;

class StepList {
public:
  StepList(std::shared_ptr<LogText> text, const PassTable &passes)
      : text(std::move(text)), passes(passes) {}

  /// Adds a step for each event. `timeline` goes on from where the last one ended.
  void append(Timeline timeline, std::vector<Slot> slots);
  /// The module that the next timeline starts from. It says the same as the last step does.
  void restartFrom(const ModuleText *module, size_t lineCount);
  /// Removes the step that only marks the start of `pass`, which ran other passes and has ended.
  void dropStartOf(uint32_t pass);
  /// `pass` has ended, and the steps from `first` on are the passes that it ran. What changed among
  /// them without an After dump was its own work, and becomes a step of it.
  void chargeToEnclosing(uint32_t pass, size_t first);
  bool hasChangesWithoutAfterDumps() const { return !unconfirmed.empty(); }
  void addNote(size_t index, std::string note);

  Steps steps;

private:
  void describe(Step &step, llvm::ArrayRef<Remark> remarks);
  void forgetOpenStepsFrom(size_t first);

  std::shared_ptr<LogText> text;
  const PassTable &passes;
  const ModuleText *start = &kUnknownModule;
  int64_t lines = kUnknownModule.op.lines;
  size_t compilation = 1, outputBytes = 0;
  /// By pass: the last step that changed nothing and had no After dump.
  llvm::DenseMap<uint32_t, size_t> openSteps;
  /// The steps that seem to have changed the IR but had no After dump, and how many others did.
  std::vector<size_t> unconfirmed;
  size_t confirmed = 0;
};

} // namespace passlens::logs
