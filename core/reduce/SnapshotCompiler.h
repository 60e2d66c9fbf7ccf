#pragma once

#include "core/reduce/Case.h"
#include "core/runtime/CompiledProgram.h"

namespace passlens::reduce {

struct CompiledSnapshot {
  runtime::CompiledProgram program;
  /// How it got from the step to machine code, such as "lowered by the built-in pipeline".
  std::string route;
};

/// Compiles the IR of any step. The built-in pipeline lowers it, so that the program shows what the
/// step computes, and not what the later passes of the run make of it.
class SnapshotCompiler {
public:
  struct Options {
    /// Without this, only the passes that lowering needs are run.
    bool optimizes = true;
    /// If the built-in pipeline cannot lower the step, the user's own later passes may.
    bool mayUseLaterPasses = true;
  };

  static llvm::Expected<SnapshotCompiler> create(Origin origin, const std::stop_token &stop = {});

  llvm::Expected<CompiledSnapshot> compile(size_t step, Options options,
                                           const std::stop_token &stop = {}) const;

private:
  SnapshotCompiler(Origin origin, std::vector<PassInfo> builtIn)
      : origin(std::move(origin)), builtIn(std::move(builtIn)) {}

  Origin origin;
  std::vector<PassInfo> builtIn;
};

} // namespace passlens::reduce
