#include "app/window/ProgramRunner.h"

#include "views/States.h"

namespace passlens::window {

using namespace views;

namespace {

llvm::Expected<runtime::CompiledProgram> build(const Step &step, const std::stop_token &stop) {
  auto text = step.text(Literals::Full);
  if (!text)
    return text.takeError();
  return runtime::CompiledProgram::buildSnapshot(*text, stop);
}

} // namespace

void ProgramRunner::cancel() {
  queue.cancel();
  if (current.busy())
    current = {RunStage::Cancelled};
}

void ProgramRunner::update(const Model &model, const Selection &selection) {
  queue.deliver();
  if (current.stage != RunStage::FinishingPipeline || model.hasStepsLeft())
    return;
  if (const Step *failure = model.session.trace->failure())
    return fail(describeFailure(*failure) + ", so there is no program to run.");
  if (model.steps().size() < model.stepCount())
    return fail("The pipeline stopped before its last pass, so there is no program to run.");
  Loaded<std::vector<EntryPoint>> functions = model.entryPoints();
  if (functions.working)
    return;
  const EntryPoint *function =
      functions.value ? selection.functionToRun(*functions.value) : nullptr;
  if (!function)
    return fail("The input has no public function with a body.");

  options = {.function = function->name};
  for (size_t index = 0; index < function->arguments.size(); ++index) {
    std::string typed = llvm::StringRef(selection.input(*function, index)).trim().str();
    options.inputs.push_back(typed.empty() ? "random" : typed);
  }
  program ? run() : compile(model.steps().back());
}

void ProgramRunner::compile(std::shared_ptr<const Step> step) {
  current = {RunStage::Compiling};
  queue.add([this, step = std::move(step)](const std::stop_token &stop) -> TaskQueue::Completion {
    auto built = build(*step, stop);
    if (!built)
      return [this, error = llvm::toString(built.takeError())] { fail(error); };
    return [this, built = *built] {
      program = built;
      run();
    };
  });
}

void ProgramRunner::run() {
  current = {RunStage::Running};
  queue.add([this, program = *program,
             options = options](const std::stop_token &stop) -> TaskQueue::Completion {
    auto report = program.run(options, stop);
    if (!report)
      return [this, error = llvm::toString(report.takeError())] { fail(error); };
    return [this, outcome = std::make_shared<RunOutcome>(std::move(*report))] {
      current = {RunStage::Done, outcome};
    };
  });
}

} // namespace passlens::window
