#pragma once

#include "app/cli/Arguments.h"
#include "core/sources/Session.h"

namespace passlens {

/// `--pipeline` and `--device`, as every command that compiles a module takes them.
void declarePipelineFlags(Arguments &arguments, std::optional<std::string> &pipeline,
                          std::vector<std::string> &devices);
/// Those, `--run-reproducer`, the plugins, `--timeout` and `--memory-limit`.
void declareSteppingFlags(Arguments &arguments, SourceOptions &options);
/// `--step`, whose value is `last` unless it is given.
void declareStepFlag(Arguments &arguments, std::string &step);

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

struct ChosenStep {
  std::shared_ptr<const TraceView> trace;
  std::shared_ptr<const Step> step;
};

/// SOURCE, and the flags that say how a module is run through the pipeline.
class SourceArguments {
public:
  void declare(Arguments &arguments);
  /// `-- TOOL ARGS...` may stand in the place of SOURCE.
  void declareOptional(Arguments &arguments);
  llvm::Error checkOneSource() const;

  llvm::Expected<std::shared_ptr<const TraceView>> readAll() const;
  /// Runs no pass after both `step` and `other`. If `step` failed, says so on stderr.
  llvm::Expected<ChosenStep> readUpTo(llvm::StringRef step, llvm::StringRef other = "0") const;

  SourceOptions options;

private:
  void declareFlags(Arguments &arguments);
};

} // namespace passlens
