#pragma once

#include "core/trace/TraceFile.h"
#include "core/worker/EventBuilder.h"

namespace passlens {

/// Writes the steps of a log to a trace file, as they come.
class LogRecording {
public:
  /// The file at `path` is replaced once there is a step. It is never one of `inputs`.
  LogRecording(std::string path, std::vector<std::string> inputs)
      : path(std::move(path)), inputs(std::move(inputs)) {}

  /// Adds those of the first `count` steps that are new, if they go on from the written ones.
  llvm::Error catchUp(const TraceView &trace, size_t count);
  /// Leaves the file equal to `trace`.
  llvm::Error finish(const TraceView &trace);

private:
  bool continues(const TraceView &trace) const;
  llvm::Error append(const TraceView &trace, size_t count);

  std::string path;
  std::vector<std::string> inputs;
  std::shared_ptr<TraceFile> file;
  EventBuilder builder;
  std::vector<std::shared_ptr<const Step>> written;
  std::shared_ptr<const Snapshot> lastSnapshot;
  std::vector<uint32_t> lastUnits;
};

} // namespace passlens
