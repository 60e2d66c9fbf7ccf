#pragma once

#include "core/runtime/values/Tensor.h"

#include <optional>
#include <string>
#include <vector>

namespace passlens::runtime {

struct DeviceInfo {
  /// `cpu`, as in `--device`.
  std::string kind;
  /// What the hardware calls itself.
  std::string name;
};

struct TestOutcome {
  std::string function;
  bool passed = false;
};

/// What came of running a program.
struct RunReport {
  /// The program's public functions.
  std::vector<Signature> functions;
  /// The one that was called. Empty after `tests` or `list`.
  std::string function;
  std::vector<Tensor> results;
  std::vector<TestOutcome> tests;
  std::vector<DeviceInfo> devices;
  /// Failed checks, assertions and expectations, each a message. Empty if all went well.
  std::vector<std::string> failures;
  uint64_t checksRun = 0;
  uint64_t dispatchesRun = 0;
  /// The most that buffers held at one time, inputs included.
  uint64_t peakBytes = 0;
  /// Of the first call, without compiling, loading or initializers.
  double seconds = 0;
  std::optional<double> medianSeconds;
  uint64_t benchmarkRuns = 0;
  /// What the program printed, when it was run through CompiledProgram::run().
  std::string printed;
};

} // namespace passlens::runtime
