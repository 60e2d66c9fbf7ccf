#pragma once

#include "app/cli/Arguments.h"
#include "core/sources/Session.h"

namespace passlens {

/// `--pipeline` and `--device`, as every command that compiles a module takes them.
void declarePipelineFlags(Arguments &arguments, std::optional<std::string> &pipeline,
                          std::vector<std::string> &devices);
void declarePluginFlags(Arguments &arguments, std::vector<std::string> &passPlugins,
                        std::vector<std::string> &dialectPlugins);
/// All of those, `--run-reproducer`, `--timeout` and `--memory-limit`.
void declareSteppingFlags(Arguments &arguments, SourceOptions &options);
/// `--step`, whose value is `last` unless it is given.
void declareStepFlag(Arguments &arguments, std::string &step);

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
};

} // namespace passlens
