#pragma once

#include "core/runtime/values/Tensor.h"
#include "core/runtime/verify/Verification.h"

#include <optional>
#include <string>
#include <vector>

namespace passlens::runtime {

/// For each device.
inline constexpr size_t mostTimelineEvents = 200000;

/// One piece of a device's work, timed by the device's own clock.
struct TimelineEvent {
  /// `dispatch`, `fill`, `copy`, `upload` (from the host to this device) or `download`.
  std::string kind;
  /// The export that a dispatch runs. Empty for the others, which have `bytes` instead.
  std::string name;
  uint64_t bytes = 0;
  /// In seconds from the first event on any device.
  double start = 0;
  double seconds = 0;
};

struct DeviceInfo {
  /// Such as `vulkan (llvmpipe, a software device)`.
  std::string str() const { return kind + " (" + name + (software ? ", a software device)" : ")"); }

  /// `cpu`, `vulkan` or `cuda`, as in `--device`.
  std::string kind;
  /// What the hardware calls itself.
  std::string name;
  /// A GPU that is emulated on the CPU.
  bool software = false;
  /// The program's devices that it stood for, each as `@name`.
  std::vector<std::string> globals;
  uint64_t dispatchesRun = 0;
  /// Only with RunOptions::timeline. Covers the initializers and the first call, or all tests.
  std::vector<TimelineEvent> timeline;
  /// The events after the first `mostTimelineEvents`.
  uint64_t timelineOmitted = 0;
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
  /// What buffers still held once inputs and results were dropped: the globals, and any leak.
  uint64_t heldBytes = 0;
  /// Of the first call, without compiling, loading or initializers.
  double seconds = 0;
  std::optional<double> medianSeconds;
  uint64_t benchmarkRuns = 0;
  /// What the program printed, when it was run through CompiledProgram::run().
  std::string printed;
  /// Only with RunOptions::verify.
  std::optional<Verification> verification;

  bool passed() const { return failures.empty() && !(verification && verification->fault); }
};

} // namespace passlens::runtime
