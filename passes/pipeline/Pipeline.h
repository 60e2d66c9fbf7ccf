#pragma once

#include <string>
#include <vector>

namespace passlens {

struct PipelineOptions {
  /// One entry for each `--device [NAME=]KIND[,KIND...]`. The first is the default device.
  std::vector<std::string> devices;
  /// `--target-cpu`. Empty for this machine's.
  std::string targetCpu;
};

/// Passes on the top-level module in MLIR's textual form, such as `cse` or `any(canonicalize)`.
using PassList = std::vector<std::string>;

struct Phase {
  std::string name;
  PassList passes;
};

/// The built-in pipeline, from linalg or TOSA on tensors to the LLVM dialect.
std::vector<Phase> builtinPhases(const PipelineOptions &options);

/// Registers it as `--passlens-pipeline`.
void registerBuiltinPipeline();

// Each phase is listed in the folder that holds its passes.
PassList inputPhase();
PassList devicesPhase(const PipelineOptions &options);
PassList flowPhase();
PassList streamPhase();
PassList halPhase(const PipelineOptions &options);
PassList codegenPhase();
PassList hostPhase();

} // namespace passlens
