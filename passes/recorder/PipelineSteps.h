// Splits a pipeline so that each pass runs over the whole module before the next one starts.
#pragma once

#include "core/worker/StepInfo.h"

#include "mlir/Pass/PassManager.h"
#include "llvm/Support/Error.h"

namespace passlens::recorder {

struct PipelineStep {
  PassInfo info;
  /// Holds the one pass, nested as it was in the pipeline, for a `builtin.module`.
  mlir::OpPassManager passes;
};

/// `pipeline` is in MLIR's textual form, where the outer `builtin.module(...)` may be left out.
/// Without one, this is the built-in pipeline for `devices`.
llvm::Expected<std::vector<PipelineStep>> splitPipeline(const std::optional<std::string> &pipeline,
                                                        const std::vector<std::string> &devices);

/// Adds the same steps to `passes`, to be run in one go.
llvm::Error addPipeline(const std::string &pipeline, mlir::OpPassManager &passes);

} // namespace passlens::recorder
