#pragma once

#include "passes/recorder/PipelineSteps.h"
#include "passes/recorder/Recorder.h"

#include "mlir/IR/Diagnostics.h"
#include "mlir/IR/OwningOpRef.h"
#include "llvm/Support/ThreadPool.h"

namespace passlens::recorder {

/// Reads a module and runs a pipeline on it, one step at a time.
class Stepper {
public:
  using DiagnosticSink = std::function<void(const Diagnostic &)>;

  /// `onDiagnostic` is called as each arises, on any thread.
  Stepper(const mlir::DialectRegistry &registry, std::unique_ptr<llvm::MemoryBuffer> input,
          std::vector<PipelineStep> pipeline, DiagnosticSink onDiagnostic);

  /// Every step, from step 0.
  std::vector<PassInfo> plan() const;
  /// True after the last step, and after one that failed.
  bool finished() const { return stopped; }
  StepEvent step();

  /// If this is set, it is called before each pass, and passes run on one thread.
  std::function<void(mlir::Operation *module)> watchPass;

private:
  mlir::LogicalResult read();
  mlir::LogicalResult run(PipelineStep &step, StepInfo &info);
  Recorder::Mode captureMode(const StepInfo &info);

  llvm::DefaultThreadPool threads;
  mlir::MLIRContext context;
  std::unique_ptr<llvm::MemoryBuffer> input;
  std::vector<PipelineStep> pipeline;
  mlir::FallbackAsmResourceMap externalResources;
  mlir::OwningOpRef<mlir::Operation *> module;
  std::optional<Recorder> recorder;
  StepDiagnostics diagnostics;
  size_t stepCount = 0;
  bool stopped = false;
};

} // namespace passlens::recorder
