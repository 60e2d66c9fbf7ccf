#include "views/Features.h"
#include "views/States.h"
#include "views/reduce/Bisecting.h"
#include "views/reduce/ReduceCommands.h"
#include "views/reduce/Reducing.h"

namespace passlens::views {
namespace {

using ui::Icon;

class ReduceFeature : public Feature {
public:
  explicit ReduceFeature(Host &host) : host(host), reducing(host), bisecting(host) {}

  bool isSavedReduction() const { return reducing.isSaved(); }

private:
  void update() override { bisecting.update(); }

  std::optional<bool> enabled(Command command) const override {
    const Model &model = host.model();
    if (command == kReduce)
      return reducing.canReduce();
    if (command == kSaveReproducer)
      return reducing.canSave();
    if (command == kBisect)
      return !bisecting.isBusy() && model.historySymbol.empty();
    if (command == kRunStep)
      return !model.run.busy() && model.historySymbol.empty() &&
             model.steps()[host.selection().step]->status == StepStatus::Ok;
    return std::nullopt;
  }

  bool execute(Command command) override {
    // The workspace runs programs.
    if (command == kRunStep)
      stepThatRan = host.selection().step;
    else if (command == Command::RunProgram || command == Command::VerifyProgram)
      stepThatRan.reset();

    if (command == kReduce)
      reducing.reduce();
    else if (command == kSaveReproducer)
      reducing.save();
    else if (command == kBisect)
      bisecting.start();
    else
      return false;
    return true;
  }

  std::unique_ptr<PanelView> createPanel(Command command) override {
    return command == kShowBisection ? bisecting.createPanel() : nullptr;
  }

  void drawBanners(ui::Rect &area, const Context &context) override {
    reducing.drawBanners(area, context);
    if (stepThatRan && context.selection.shows(Command::ShowRun))
      drawBanner(area, llvm::formatv("The program as of step {0}", *stepThatRan).str(),
                 "Its IR, lowered to machine code. F5 runs the whole pipeline's.", "ran",
                 Icon::Info, ui::Role::Accent, [&](ui::Rect &bar) {
                   context.button(kBisect, commandButton(kBisect), bar, ui::Align::Right);
                 });
  }

  void markStep(size_t step, std::vector<Mark> &marks) override { bisecting.markStep(step, marks); }
  std::string unsavedWork() const override { return reducing.unsavedWork(); }
  void inherit(const Feature &earlier, bool isFork) override {
    reducing.inherit(static_cast<const ReduceFeature &>(earlier).reducing);
  }

  Host &host;
  Reducing reducing;
  Bisecting bisecting;
  std::optional<size_t> stepThatRan;
};

} // namespace

bool isSavedReduction(llvm::ArrayRef<Feature *> features) {
  const auto *feature = findFeature<ReduceFeature>(features);
  return feature && feature->isSavedReduction();
}

llvm::ArrayRef<CommandInfo> reduceCommands() {
  constexpr auto kOnFailure = CommandInfo::Offered::OnFailure;
  static const CommandInfo table[] = {
      {kReduce, "Debug", true, "Reduce", Icon::Compress, "F7", "",
       "Shrink the failing pass's input to a few ops that still fail in the same way", std::nullopt,
       kOnFailure},
      {kSaveReproducer, "Debug", false, "Save Reproducer…", Icon::Export, "Shift+F7", "",
       "Write this step's input and its pass as a file for mlir-opt --run-reproducer", std::nullopt,
       kOnFailure},
      {kRunStep, "Debug", true, "Run This Step", Icon::Play, "Shift+F5", "",
       "Lower the IR of this step with the built-in pipeline, and run it"},
      {kBisect, "Debug", false, "Bisect", Icon::Crosshairs, "Ctrl+B", "",
       "Find the first pass that changes the program's result"},
      {kShowBisection, "View", false, "Bisection", Icon::Crosshairs, "Ctrl+F7", "",
       "The steps that were run, and which of them compute the same", Dock::Main}};
  return table;
}

std::unique_ptr<Feature> createReduceFeature(Host &host) {
  return std::make_unique<ReduceFeature>(host);
}

} // namespace passlens::views
