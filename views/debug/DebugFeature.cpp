#include "core/debug/PipelineDraft.h"
#include "views/Features.h"
#include "views/Format.h"
#include "views/States.h"
#include "views/debug/BreakpointsView.h"
#include "views/debug/DebugCommands.h"
#include "views/debug/IrDialog.h"
#include "views/debug/PipelineDialog.h"
#include "views/debug/UntilDialog.h"

#include <array>

namespace passlens::views {
namespace {

using namespace ui;

constexpr auto kCommands = std::to_array<CommandInfo>({
    {kRunUntil, "Debug", false, "Run Until…", Icon::Crosshairs, "Shift+F8", "",
     "Run to a pass, or until an op or text appears or vanishes, a symbol changes, or a diagnostic "
     "is emitted"},
    {kContinue, "Debug", false, "Continue", Icon::Play, "F8", "",
     "Run on from this step to the next breakpoint"},
    {kToggleBreakpoint, "Debug", false, "Breakpoint at This Pass", Icon::Breakpoint, "F9", "",
     "Have Continue stop at this step, or no longer"},
    {kShowBreakpoints, "Debug", false, "Breakpoints", Icon::Breakpoint, "", "",
     "What Continue stops at", Dock::Bottom},
    {kEditPipeline, "Debug", true, "Edit Pipeline…", Icon::List, "Ctrl+L", "",
     "Add, remove, reorder or disable passes, and fork the run"},
    {kSkipPass, "Debug", false, "Fork without This Pass", Icon::Ban, "Ctrl+Shift+I", "",
     "Run the rest of the pipeline again, leaving this step out"},
    {kEditIr, "Debug", false, "Edit IR…", Icon::Edit, "F2", "",
     "Change this step's IR, and fork the run from there"},
    {kEditIrOutside, "Debug", false, "Edit IR in Your Editor…", Icon::External, "Ctrl+I", "",
     "Open this step's IR in $EDITOR, and fork the run from what you save"},
});

class DebugFeature : public Feature {
public:
  explicit DebugFeature(Host &host) : host(host), stops(host) {}

  void update() override { stops.update(); }

  std::optional<bool> enabled(Command command) const override {
    const Model &model = host.model();
    size_t step = host.selection().step;
    if (command == kRunUntil || command == kContinue)
      return !stops.isRunning() && (step + 1 < model.steps().size() || model.hasStepsLeft());
    if (command == kToggleBreakpoint)
      return step > 0;
    if (command == kSkipPass)
      return !model.pass(step).argument.empty();
    return std::nullopt;
  }

  bool execute(Command command) override {
    if (command == kRunUntil)
      host.showDialog(std::make_unique<UntilDialog>(stops));
    else if (command == kContinue)
      stops.resume();
    else if (command == kToggleBreakpoint)
      stops.toggleAt(host.selection().step);
    else if (command == kEditPipeline || command == kSkipPass)
      host.showDialog(std::make_unique<PipelineDialog>(host, command == kSkipPass));
    else if (command == kEditIr || command == kEditIrOutside)
      host.showDialog(std::make_unique<IrDialog>(host, command == kEditIrOutside));
    else
      return false;
    return true;
  }

  std::unique_ptr<PanelView> createPanel(Command command) override {
    return command == kShowBreakpoints ? std::make_unique<BreakpointsView>(stops) : nullptr;
  }

  void drawBanners(Rect &area, const Context &context) override {
    drawStoppedPass(area, context);
    drawOutcome(area, context);
  }

  void markStep(size_t step, std::vector<Mark> &marks) override {
    if (step == 0)
      return;
    bool isSet = stops.stopsAt(step);
    marks.push_back({isSet ? Icon::Breakpoint : Icon::BreakpointOutline,
                     isSet ? Role::Error : Role::Faint,
                     isSet ? "Remove the breakpoint" : "Set a breakpoint",
                     [this, step] { stops.toggleAt(step); }, !isSet});
  }

  void inherit(const Feature &earlier, bool isFork) override {
    stops.breakpoints = static_cast<const DebugFeature &>(earlier).stops.breakpoints;
  }

private:
  void drawStoppedPass(Rect &area, const Context &context) {
    const std::shared_ptr<const StoppedPass> &stopped = context.model.session.stopped;
    if (!stopped || stopped == dismissed)
      return;
    const StepInfo &info = stopped->info;
    std::string title = "Stopped " + info.pass.label() +
                        (info.failedOn.empty() ? "" : " in @" + formatSymbol(info.failedOn));
    drawBanner(
        area, title,
        llvm::formatv("Step {0} had run for {1}", stopped->step, formatSeconds(info.seconds)).str(),
        "stopped", Icon::Stop, Role::Warning, [&](Rect &bar) {
          if (drawDismiss(bar))
            dismissed = stopped;
          if (!info.output.empty() &&
              Button{.label = "Show Stack"}.drawIn("stack", bar, Align::Right))
            host.showError(title, info.output);
        });
  }

  void drawOutcome(Rect &area, const Context &context) {
    const Stops::Report *report = stops.reportAt(context.selection.step);
    if (!report)
      return;
    std::optional<debug::Evidence> evidence = report->evidence;
    drawBanner(area, report->title, report->detail, "until",
               report->isHit ? Icon::Pause : Icon::Info, report->isHit ? Role::Accent : Role::Weak,
               [&](Rect &bar) {
                 if (drawDismiss(bar))
                   stops.dismiss();
                 if (context.enabled(kContinue))
                   context.button(kContinue, commandButton(kContinue), bar, Align::Right);
                 if (evidence && evidence->step != context.selection.step &&
                     Button{.label = "Show It Before"}.drawIn("before", bar, Align::Right))
                   context.request(GoToLine{evidence->step, evidence->line});
               });
  }

  static bool drawDismiss(Rect &bar) {
    return Button{.icon = Icon::Close, .look = Button::Look::Flat, .tip = "Dismiss"}.drawIn(
        "dismiss", bar, Align::Right);
  }

  Host &host;
  Stops stops;
  std::shared_ptr<const StoppedPass> dismissed;
};

} // namespace

llvm::ArrayRef<CommandInfo> debugCommands() { return kCommands; }

std::unique_ptr<Feature> createDebugFeature(Host &host) {
  return std::make_unique<DebugFeature>(host);
}

} // namespace passlens::views
