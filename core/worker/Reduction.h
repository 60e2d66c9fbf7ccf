// The conversation between passlens and its reducer. The reducer reads a ReductionJob from stdin,
// and writes a ReductionReport to stdout after each trial. If it cannot reduce, it says why on
// stderr and ends with `exitUsage`, or with `exitFailure` if the module does not fail.
#pragma once

#include "core/worker/StepInfo.h"

#include "llvm/Support/raw_ostream.h"

#include <optional>

namespace passlens {

/// The only argument of a `passlens-opt` that is to be a reducer.
constexpr llvm::StringLiteral reducerFlag = "--reducer";

struct ReductionJob {
  /// What locations call the module's file.
  std::string name;
  /// Text or bytecode.
  std::string module;
  /// Without one, the built-in pipeline runs.
  std::optional<std::string> pipeline;
  std::vector<std::string> devices, passPlugins, dialectPlugins;
  /// For one pass, in seconds and in GiB. A `memoryLimit` of 0 is the same as for a worker.
  double timeout = 0, memoryLimit = 0;
  /// The passes come from a file, so they may neither write files nor start programs.
  bool isConfined = false;
};

struct ReductionReport {
  /// The failure that is kept. `Ok` until the input has been tried.
  StepStatus status = StepStatus::Ok;
  /// Such as "'cse' was ended by signal 11 (Segmentation fault)".
  std::string failure;
  /// Such as "Erasing ops".
  std::string activity;
  /// Without the top module.
  uint64_t inputOps = 0, ops = 0;
  uint64_t trials = 0;
  /// False while the smallest module has only been seen to exceed a shortened limit.
  bool isConfirmed = true;
  /// The smallest module so far. It is sent only when it is new.
  std::string module;
};

std::string encodeJob(const ReductionJob &job);
std::optional<ReductionJob> decodeJob(llvm::StringRef bytes);

void writeReport(const ReductionReport &report, llvm::raw_ostream &out);
/// Removes the first report from `bytes`, if all of it has come.
std::optional<ReductionReport> takeReport(llvm::StringRef &bytes);

/// The first line of a diagnostic, without what changes when other ops are removed: the names of
/// values and blocks, the numbers of aliases, addresses, and places in files.
std::string essenceOf(llvm::StringRef message);

} // namespace passlens
