// Joins the steps of a fork's worker to those that the fork shares with its parent.
#pragma once

#include "core/sources/Fork.h"
#include "core/sources/Session.h"
#include "core/sources/Source.h"
#include "core/worker/StepEvent.h"

namespace passlens {

/// What a worker is given for `options.fork`.
struct ForkJob {
  ModuleSource module;
  SourceOptions options;
};
llvm::Expected<ForkJob> prepareFork(const SourceOptions &options);

/// For the steps of one worker, which knows only the text that it has read.
class ForkedRun {
public:
  /// `inputName` is that of the job's module.
  ForkedRun(const Fork &fork, std::string inputName)
      : fork(fork), inputName(std::move(inputName)) {}

  /// Gives each event, before it is stored, the identities and locations that its ops have in the
  /// parent, so that an op's history goes on through the fork.
  llvm::Error adopt(StepEvent &event);

  /// The whole run, given the worker's own steps.
  std::shared_ptr<const TraceView> extend(const TraceView &own);
  /// What to add to the index of one of the worker's steps. It is known once step 0 is adopted.
  size_t offset() const { return fork.sharedSteps - hidesInput; }

private:
  struct Identity {
    OpId id = 0, origin = 0;
  };

  llvm::Error matchInput(const StepEvent &input);
  OpId rename(OpId id) const;
  void relocate(SourceLocation &location) const;
  std::shared_ptr<const TraceInfo> describe(llvm::ArrayRef<PassInfo> ownPlan) const;

  const Fork &fork;
  std::string inputName;
  size_t eventCount = 0, blobCount = 0;
  /// The worker's step 0 is no step of the fork if it only repeats the last shared one.
  bool hidesInput = false, inputDiffers = true;

  /// By the worker's ids, and by the line and column of its input.
  llvm::DenseMap<OpId, Identity> identities;
  llvm::DenseMap<std::pair<uint32_t, uint32_t>, SourceLocation> locations;
  OpId highestSharedId = 0;

  TraceView whole;
};

} // namespace passlens
