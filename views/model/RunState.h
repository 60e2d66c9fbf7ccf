// A run of the compiled program, as the views see it.
#pragma once

#include "core/runtime/RunReport.h"

#include "llvm/ADT/StringMap.h"

#include <memory>

namespace passlens::views {

/// A tensor in few enough cells to be drawn.
struct HeatMap {
  size_t rows = 0, columns = 0;
  /// For each cell, the one of its elements that lies farthest from zero, so that none can hide.
  std::vector<size_t> elements;
};

struct RunOutcome {
  /// Of one result's finite elements.
  struct Range {
    double least = 0, most = 0;
    size_t finite = 0, notFinite = 0, nonZero = 0;
  };

  /// Reads every element, so keep it off the UI thread.
  RunOutcome(runtime::RunReport report, std::string label);

  runtime::RunReport report;
  std::string label;
  std::vector<Range> ranges;
  std::vector<HeatMap> maps;
};

struct RunResults {
  /// Takes one report, or those of two devices. Keep it off the UI thread too.
  explicit RunResults(std::vector<runtime::RunReport> reports);

  /// One for each report.
  std::vector<RunOutcome> runs;
  /// The first run's results minus the second's, if both have results.
  std::optional<RunOutcome> difference;
  /// Where each kernel is best read: lines, from 0, of one step.
  size_t kernelStep = 0;
  llvm::StringMap<uint32_t> kernelLines;
  /// The line of step 0, from 0, on which verifying found a fault.
  std::optional<uint32_t> faultLine;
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
  std::shared_ptr<const RunResults> results;
  /// Once it has Failed.
  std::string error;
  /// Of `results`, the run of the program that the steps show. Null if it ran on other devices.
  std::shared_ptr<const RunOutcome> outcome;
  /// It has Failed since the last step is no whole program.
  bool needsLowering = false;

  bool busy() const { return stage >= RunStage::FinishingPipeline && stage <= RunStage::Running; }
  /// What is going on while it is busy.
  llvm::StringRef activity() const;
};

} // namespace passlens::views
