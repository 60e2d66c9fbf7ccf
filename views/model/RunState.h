// A run of the compiled program, as the views see it.
#pragma once

#include "core/runtime/RunReport.h"

#include <memory>

namespace passlens::views {

struct RunOutcome {
  /// Of one result's finite elements.
  struct Range {
    double least = 0, most = 0;
    size_t finite = 0, notFinite = 0;
  };

  /// Reads every element, so keep it off the UI thread.
  explicit RunOutcome(runtime::RunReport report);

  runtime::RunReport report;
  std::vector<Range> ranges;
};

enum class RunStage : uint8_t {
  NotRun,
  FinishingPipeline,
  Compiling,
  Running,
  Done,
  Failed,
  Cancelled
};

struct RunState {
  RunStage stage = RunStage::NotRun;
  /// Once it is Done.
  std::shared_ptr<const RunOutcome> outcome;
  /// Once it has Failed.
  std::string error;

  bool busy() const { return stage >= RunStage::FinishingPipeline && stage <= RunStage::Running; }
  /// What is going on while it is busy.
  llvm::StringRef activity() const;
};

} // namespace passlens::views
