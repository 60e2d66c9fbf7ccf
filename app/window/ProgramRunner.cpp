#include "app/window/ProgramRunner.h"

#include "views/States.h"

namespace passlens::window {

using namespace views;
using runtime::CompiledProgram;

namespace {

/// Generates code for `step` as it is, unless there are options for a pipeline to run first.
llvm::Expected<CompiledProgram> build(const Step &step,
                                      const std::optional<runtime::BuildOptions> &options,
                                      const std::stop_token &stop) {
  auto text = step.text(Literals::Full);
  if (!text)
    return text.takeError();
  return options ? CompiledProgram::buildText(*text, *options, stop)
                 : CompiledProgram::buildSnapshot(*text, stop);
}

/// At the end of the stream phase all kernels exist, and are still written on tensors.
std::shared_ptr<const Step> stepWithKernels(const Model &model) {
  for (const auto &step : llvm::reverse(model.steps()))
    if (step->pass.phase == "stream")
      return step;
  return model.steps().back();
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
    results.faultLine = line;
    verification->fault->source = llvm::StringRef(ir->shownLine(line)).trim();
  }
  return llvm::Error::success();
}

} // namespace

ProgramRunner::ProgramRunner(const SourceOptions &source, std::function<void()> wake)
    : opened{.pipeline = source.pipeline.value_or(""),
             .devices = source.devices,
             .passPlugins = source.passPlugins,
             .dialectPlugins = source.dialectPlugins},
      queue(std::move(wake)) {}

void ProgramRunner::start(bool verify) {
  options = {.timeline = !verify, .verify = {.enabled = verify}};
  current = {RunStage::FinishingPipeline};
}

void ProgramRunner::cancel() {
  queue.cancel();
  if (current.busy())
    current = {RunStage::Cancelled};
}

void ProgramRunner::update(const Model &model, const Selection &selection) {
  queue.deliver();
  if (current.stage != RunStage::FinishingPipeline || model.hasStepsLeft())
    return;
  if (selection.runDevice.empty()) {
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

  options.function = function->name;
  for (size_t index = 0; index < function->arguments.size(); ++index) {
    std::string typed = llvm::StringRef(selection.input(*function, index)).trim().str();
    options.inputs.push_back(typed.empty() ? "random" : typed);
  }
  targets = {{selection.runDevice, options.verify.enabled}};
  if (!selection.comparedDevice.empty() && !options.verify.enabled)
    targets.emplace_back(selection.comparedDevice, false);
  input = model.steps().front();
  kernels = stepWithKernels(model);
  last = model.steps().back();
  proceed();
}

void ProgramRunner::proceed() {
  for (const Target &target : targets)
    if (!programs.contains(target))
      return compile(target);
  run();
}

void ProgramRunner::compile(const Target &target) {
  current = {RunStage::Compiling};
  const auto &[device, withReferences] = target;
  std::optional<runtime::BuildOptions> how = opened;
  how->withReferences = withReferences;
  if (!device.empty()) {
    how->pipeline.clear();
    how->devices = {"*=" + device};
  } else if (!withReferences) {
    how.reset();
  }
  queue.add([this, target, how,
             step = how ? input : last](const std::stop_token &stop) -> TaskQueue::Completion {
    auto built = build(*step, how, stop);
    if (!built)
      return [this, error = llvm::toString(built.takeError())] { fail(error); };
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
      if (targets.front().first.empty())
        current.outcome = {results, &results->runs.front()};
    };
  });
}

} // namespace passlens::window
