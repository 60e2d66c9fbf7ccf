// Reads the dumps of a log, a folder or a running compiler into a trace.
#pragma once

#include "core/sources/input/Input.h"
#include "core/support/Process.h"
#include "core/trace/Trace.h"

namespace passlens {

struct LogSource {
  /// What the trace calls it.
  std::string name;
  /// Null for a folder, whose path is `name`.
  std::unique_ptr<logs::Input> input;
  /// The process that writes to `input`, if it is ours.
  std::unique_ptr<ChildProcess> compiler;

  /// What it says cannot be read a second time.
  bool isLive() const { return input && input->isPipe(); }
};

struct LogUpdate {
  std::shared_ptr<const TraceView> trace;
  /// How many of its steps are complete. Later ones may still gain the dumps of more ops.
  size_t closedSteps = 0;
  /// From 0 to 1, or negative if the size is not known.
  double progress = -1;
  bool isFinal = false;
};

struct LogListener {
  /// Called several times a second, and at the end.
  std::function<llvm::Error(const LogUpdate &)> update;
  /// Once this is true, the log is taken to end where it has been read to.
  std::function<bool()> isCancelled;
  /// Somebody is watching: show steps before they are complete, and go on as the file grows.
  bool isWatching = false;
};

llvm::Error readLog(LogSource &source, const LogListener &listener);

} // namespace passlens
