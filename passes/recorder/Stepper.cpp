#include "passes/recorder/Stepper.h"

#include "passes/recorder/PassWatcher.h"
#include "passes/recorder/Statistics.h"

#include "mlir/IR/Verifier.h"
#include "mlir/Tools/ParseUtilities.h"
#include "llvm/Support/SourceMgr.h"

#include <chrono>

namespace passlens::recorder {
namespace {

PassInfo inputStep() { return {.name = "input", .description = "The module before any pass"}; }

/// A pass that is nested on a misspelt op finds nothing to run on, and MLIR does not say so.
void warnOfUnknownNesting(const PassInfo &pass, mlir::MLIRContext &context) {
  for (llvm::StringRef op : pass.nesting) {
    llvm::StringRef dialect = op.split('.').first;
    bool mayExist = context.getLoadedDialect(dialect)
                        ? context.isOperationRegistered(op)
                        : bool(context.getDialectRegistry().getDialectAllocator(dialect));
    if (!mayExist && op != "any")
      mlir::emitWarning(mlir::UnknownLoc::get(&context))
          << "'" << pass.label() << "' is nested on '" << op
          << "', which is no known op; check its spelling";
  }
}

template <typename Instrumentation>
const Instrumentation &instrument(mlir::PassManager &manager) {
  auto owned = std::make_unique<Instrumentation>();
  const Instrumentation &added = *owned;
  manager.addInstrumentation(std::move(owned));
  return added;
}

} // namespace

Stepper::Stepper(const mlir::DialectRegistry &registry, std::unique_ptr<llvm::MemoryBuffer> input,
                 std::vector<PipelineStep> pipeline, DiagnosticSink onDiagnostic)
    : context(registry, mlir::MLIRContext::Threading::DISABLED), input(std::move(input)),
      pipeline(std::move(pipeline)) {
  // Threads are on only during a pass, which saves parsing and recording a lock for each attribute.
  context.setThreadPool(threads);
  context.disableMultithreading();
  context.allowUnregisteredDialects();
  // The snapshot shows the op, at the diagnostic's line.
  context.printOpOnDiagnostic(false);
  context.getDiagEngine().registerHandler(
      [this, onDiagnostic = std::move(onDiagnostic)](mlir::Diagnostic &diagnostic) {
        onDiagnostic(diagnostics.add(diagnostic, recorder ? &recorder->identities.tags : nullptr));
      });
}

std::vector<PassInfo> Stepper::plan() const {
  std::vector<PassInfo> steps{inputStep()};
  for (const PipelineStep &step : pipeline)
    steps.push_back(step.info);
  return steps;
}

mlir::LogicalResult Stepper::read() {
  auto sources = std::make_shared<llvm::SourceMgr>();
  sources->AddNewSourceBuffer(std::move(input), {});
  mlir::ParserConfig config(&context, /*verifyAfterParse=*/true, &externalResources);
  module = mlir::parseSourceFileForTool(sources, config, /*insertImplicitModule=*/true);
  if (!module)
    return mlir::failure();

  // A plain run loads the dialects of all its passes first, and canonicalize uses all it finds.
  mlir::DialectRegistry needed;
  for (const PipelineStep &step : pipeline)
    step.passes.getDependentDialects(needed);
  context.appendDialectRegistry(needed);
  for (llvm::StringRef dialect : needed.getDialectNames())
    context.getOrLoadDialect(dialect);
  recorder.emplace(*module, externalResources);
  return mlir::success();
}

mlir::LogicalResult Stepper::run(PipelineStep &step, StepInfo &info) {
  warnOfUnknownNesting(step.info, context);
  mlir::PassManager manager((*module)->getName());
  static_cast<mlir::OpPassManager &>(manager) = std::move(step.passes);
  const auto &watcher = instrument<PassWatcher>(manager);
  const auto &tally = instrument<StatisticsTally>(manager);
  if (watchPass)
    watchPass(*module);
  else
    context.enableMultithreading();
  mlir::LogicalResult result = manager.run(*module);
  context.disableMultithreading();
  info.failedOn = watcher.failedOn;
  info.statistics = tally.totalsOf(step.info.argument);
  return result;
}

Recorder::Mode Stepper::captureMode(const StepInfo &info) {
  if (info.status == StepStatus::Ok)
    return stopped ? Recorder::Mode::Whole : Recorder::Mode::Changes;
  mlir::ScopedDiagnosticHandler silence(&context, [](mlir::Diagnostic &) {});
  return succeeded(mlir::verify(*module)) ? Recorder::Mode::Changes : Recorder::Mode::Broken;
}

StepEvent Stepper::step() {
  StepEvent event;
  StepInfo &info = event.info;
  PipelineStep *next = stepCount ? &pipeline[stepCount - 1] : nullptr;
  info.pass = next ? next->info : inputStep();
  auto start = std::chrono::steady_clock::now();
  if (failed(next ? run(*next, info) : read()))
    info.status = StepStatus::Failed;
  info.seconds = std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count();
  stopped = stepCount++ == pipeline.size() || info.status != StepStatus::Ok;

  if (recorder)
    recorder->capture(captureMode(info), event);
  if (!diagnostics.empty())
    info.diagnostics = diagnostics.take(recorder ? recorder->placeOps() : std::vector<PlacedOp>());
  for (Diagnostic &found : info.diagnostics)
    if (llvm::StringRef(found.message).starts_with("unable to schedule pass"))
      found.message +=
          "; nest it on the ops that it is for, as in func.func(" + info.pass.argument + ")";
  auto isError = [](const Diagnostic &found) { return found.severity == Severity::Error; };
  if (info.status != StepStatus::Ok && llvm::none_of(info.diagnostics, isError))
    info.diagnostics.push_back(
        {.message = "'" + info.pass.label() + "' failed without saying why"});
  return event;
}

} // namespace passlens::recorder
