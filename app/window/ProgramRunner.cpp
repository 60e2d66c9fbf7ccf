#include "app/window/ProgramRunner.h"

#include "core/reduce/SnapshotCompiler.h"
#include "core/sources/Fork.h"
#include "core/support/Errors.h"
#include "core/trace/Phases.h"
#include "core/worker/PipelineText.h"
#include "views/States.h"
#include "views/reduce/RunSetup.h"

namespace passlens::window {

using namespace views;
using runtime::CompiledProgram;

namespace {

/// Step 0, or the last at which the user has edited the IR.
std::shared_ptr<const Step> inputOf(const TraceView &trace) {
  for (const auto &step : llvm::reverse(trace.steps))
    if (startsFork(step->pass))
      return step;
  return trace.steps.front();
}

llvm::Error locateKernels(RunResults &results, const Step &step) {
  llvm::Expected<ParsedIr> ir = parseStep(step);
  if (!ir)
    return ir.takeError();
  results.kernelStep = step.index;
  // A kernel's function comes after the export of the same name.
  for (const ir::OutlineEntry &entry : ir->symbols.outline())
    results.kernelLines[entry.name] = ir->document->ops[entry.op].firstLine;
  return llvm::Error::success();
}

/// The verified program was built from the text of `input`, so that is what its lines count in.
llvm::Error locateFault(RunResults &results, const Step &input) {
  std::optional<runtime::Verification> &verification = results.runs.front().report.verification;
  if (!verification || !verification->fault || verification->fault->file != "<stdin>")
    return llvm::Error::success();
  llvm::Expected<ParsedIr> ir = parseStep(input);
  if (!ir)
    return ir.takeError();
  uint32_t line = verification->fault->line - 1;
  if (line < ir->document->lineCount()) {
    if (input.index == 0)
      results.faultLine = line;
    verification->fault->source = llvm::StringRef(ir->shownLine(line)).trim();
  }
  return llvm::Error::success();
}

} // namespace

ProgramRunner::ProgramRunner(const SourceOptions &source, std::function<void()> wake)
    : origin{.flags = source}, queue(std::move(wake)) {}

void ProgramRunner::start(bool verify) {
  options = {.timeline = !verify, .verify = {.enabled = verify}};
  chosenStep.reset();
  current = {RunStage::FinishingPipeline};
}

void ProgramRunner::startAt(size_t step) {
  start(/*verify=*/false);
  chosenStep = step;
}

void ProgramRunner::cancel() {
  queue.cancel();
  if (current.busy())
    current = {RunStage::Cancelled};
}

void ProgramRunner::update(const Model &model, const Selection &selection) {
  queue.deliver();
  if (current.stage != RunStage::FinishingPipeline || (!chosenStep && model.hasStepsLeft()))
    return;
  if (selection.runDevice.empty() && !chosenStep) {
    if (const Step *failure = model.session.trace->failure())
      return fail(describeFailure(*failure) + ", so there is no program to run.");
    if (model.steps().size() < model.stepCount())
      return fail("The pipeline stopped before its last pass, so there is no program to run.");
  }
  Loaded<std::vector<EntryPoint>> functions = model.entryPoints();
  if (functions.working)
    return;
  const EntryPoint *function =
      functions.value ? selection.functionToRun(*functions.value) : nullptr;
  if (!function)
    return fail("The input has no public function with a body.");

  describeCall(*function, selection, options);
  targets = {{selection.runDevice, options.verify.enabled, chosenStep}};
  if (!selection.comparedDevice.empty() && !options.verify.enabled)
    targets.push_back({selection.comparedDevice, false, chosenStep});
  origin = originOf(model.session, origin.flags);
  input = inputOf(*origin.trace);
  kernels = endOfStreamPhase(*model.session.trace);
  proceed();
}

void ProgramRunner::proceed() {
  for (const Target &target : targets)
    if (!programs.contains(target))
      return compile(target);
  run();
}

llvm::Expected<CompiledProgram> ProgramRunner::build(const Target &target, reduce::Origin origin,
                                                     const std::stop_token &stop) {
  SourceOptions &flags = origin.flags;
  if (!target.device.empty())
    flags.devices = {"*=" + target.device};
  std::shared_ptr<const Step> input = inputOf(*origin.trace);
  if (target == Target()) {
    auto text = origin.trace->steps.back()->text(Literals::Full);
    return text ? CompiledProgram::buildSnapshot(*text, stop) : text.takeError();
  }
  if (!target.withReferences) {
    // Another device must be chosen before the passes that depend on it.
    size_t step = target.step.value_or(input->index);
    auto compiler = reduce::SnapshotCompiler::create(std::move(origin), stop);
    auto compiled = compiler ? compiler->compile(step, {}, stop) : compiler.takeError();
    if (!compiled)
      return compiled.takeError();
    return std::move(compiled->program);
  }

  runtime::BuildOptions how{.devices = flags.devices,
                            .passPlugins = flags.passPlugins,
                            .dialectPlugins = flags.dialectPlugins,
                            .withReferences = true};
  if (flags.fork && (!origin.hasOwnPasses || !target.device.empty()))
    return makeError("A fork can be verified only on its own devices, and only if all its passes "
                     "are yours. Export its IR, and open that.");
  if (flags.fork)
    how.pipeline =
        spellPipeline(llvm::ArrayRef(origin.trace->info->plan).drop_front(input->index + 1));
  else if (target.device.empty())
    how.pipeline = flags.pipeline.value_or("");
  auto text = input->text(Literals::Full);
  return text ? CompiledProgram::buildText(*text, how, stop) : text.takeError();
}

void ProgramRunner::compile(const Target &target) {
  current = {RunStage::Compiling};
  queue.add([this, target, origin = origin](const std::stop_token &stop) -> TaskQueue::Completion {
    auto built = build(target, origin, stop);
    if (!built)
      return [this, target, error = llvm::toString(built.takeError())] {
        fail(error);
        current.needsLowering = target == Target();
      };
    return [this, target, built = *built] {
      programs.emplace(target, built);
      proceed();
    };
  });
}

void ProgramRunner::run() {
  current = {RunStage::Running};
  std::vector<CompiledProgram> chosen;
  chosen.reserve(targets.size());
  for (const Target &target : targets)
    chosen.push_back(programs.at(target));
  auto work = [chosen, options = options, input = input, kernels = kernels](
                  const std::stop_token &stop) -> llvm::Expected<std::shared_ptr<RunResults>> {
    std::vector<runtime::RunReport> reports;
    for (const CompiledProgram &program : chosen)
      if (llvm::Error error = program.run(options, stop).moveInto(reports.emplace_back()))
        return error;
    auto results = std::make_shared<RunResults>(std::move(reports));
    if (llvm::Error error =
            llvm::joinErrors(locateKernels(*results, *kernels), locateFault(*results, *input)))
      return error;
    return results;
  };
  queue.add([this, work](const std::stop_token &stop) -> TaskQueue::Completion {
    auto results = work(stop);
    if (!results)
      return [this, error = llvm::toString(results.takeError())] { fail(error); };
    return [this, results = *results] {
      current = {RunStage::Done, results};
      if (targets.front().device.empty() && !targets.front().step)
        current.outcome = {results, &results->runs.front()};
    };
  });
}

} // namespace passlens::window
