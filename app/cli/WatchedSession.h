#pragma once

#include "core/sources/Session.h"

#include <mutex>

namespace passlens {

/// A flag that had no effect must not let the user think that it had.
llvm::Error checkFlagsApplied(const SourceOptions &options, const TraceInfo &info);

/// A session that names the running pass on the last line of stderr, if that is a terminal.
class WatchedSession {
public:
  explicit WatchedSession(const SourceOptions &options);
  ~WatchedSession();

  /// Runs until each of `steps` is finished, or a pass has failed.
  llvm::Expected<std::shared_ptr<const TraceView>> read(llvm::ArrayRef<llvm::StringRef> steps);

private:
  const SourceOptions options;
  std::mutex mutex;
  bool isShown = false;

public:
  Session session;
};

} // namespace passlens
