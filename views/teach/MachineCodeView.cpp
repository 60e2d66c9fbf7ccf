#include "views/teach/MachineCodeView.h"

#include "views/Format.h"
#include "views/States.h"
#include "views/code/NumberedLines.h"
#include "views/teach/CodeTokens.h"
#include "views/teach/TeachCommands.h"

#include "llvm/Support/Regex.h"

namespace passlens::views {

using namespace ui;

void MachineCodeView::decorate(Tab &tab, const Context &context) {
  tab.label = "Code";
  const Model &model = context.model;
  // It offers itself at the end of the built-in pipeline.
  tab.hidden = !code.wasAskedFor && (context.selection.step + 1 < model.stepCount() ||
                                     context.step().pass.phase.empty());
}

void MachineCodeView::draw(Rect area, const Context &context) {
  Panel panel("code", area);
  Rect bar = headerBar(area);
  drawTargets(bar, context);
  if (code.device.empty() && !awaitEnd(area, context))
    return;
  Loaded<MachineCode::Listings> loaded = code.listings(context.model);
  if (!loaded.error.empty())
    return failedState("There is no machine code", loaded.error,
                       code.device.empty() ? std::optional(kShowAssembly) : std::nullopt)
        .draw(area, context);
  if (loaded.working)
    loaded.value.reset();
  if (!await(loaded, "Generating code…", area, context))
    return;
  if (loaded.value->empty())
    return EmptyState{Icon::Gear, "The module has no functions"}.draw(area, context);
  if (std::exchange(shown, loaded.value) != loaded.value) {
    functions.itemsChanged();
    show(0);
  }
  drawFunctions(context.innerPane("outline", area, Edge::Right, symbolListEms(area)));
  if (std::exchange(pointedPattern, code.pointedLines) != code.pointedLines)
    point(area.height());

  const catalog::Listing &listing = (*shown)[current];
  textIn(bar, formatCount(lines.size(), "line"), {Role::Weak, Font::Small, Align::Right});
  bar.cutLeft(em(0.6f));
  badge(bar, listing.languageName(), listing.language == "assembly" ? Role::Cpu : Role::Gpu);
  text(bar, "@" + listing.name, {Role::Weak, Font::Body, Align::Left, Cut::Middle});
  drawLines(area, context);
}

void MachineCodeView::drawTargets(Rect &bar, const Context &context) {
  Button own{.label = "This run",
             .look = Button::Look::Flat,
             .on = code.device.empty(),
             .tip = "The code of this run's last step"};
  if (own.drawIn("own", bar)) {
    code.device.clear();
    context.request(kShowCode);
  }
  for (auto [command, device, label] :
       {std::tuple(kShowAssembly, "cpu", "CPU"), std::tuple(kShowSpirv, "vulkan", "Vulkan"),
        std::tuple(kShowPtx, "cuda", "CUDA")}) {
    Button button{.label = label,
                  .look = Button::Look::Flat,
                  .on = code.device == device,
                  .tip = info(command).tip};
    if (button.drawIn({"target", static_cast<size_t>(command)}, bar))
      context.request(command);
  }
}

bool MachineCodeView::awaitEnd(Rect area, const Context &context) {
  const Model &model = context.model;
  if (model.session.state == SessionState::Running)
    EmptyState{.title = "Running the rest of the pipeline…"}.draw(area, context);
  else if (model.hasStepsLeft())
    EmptyState{Icon::Gear, "Passes remain", "Machine code is made from the last step.",
               Command::RunToEnd}
        .draw(area, context);
  else if (const Step &last = *model.steps().back(); last.status != StepStatus::Ok)
    failedState("There is no machine code", describeFailure(last)).draw(area, context);
  else
    return true;
  return false;
}

void MachineCodeView::show(size_t function) {
  current = function;
  lines.clear();
  llvm::StringRef((*shown)[current].text).rtrim('\n').split(lines, '\n');
  column.reset(lines.size());
  scroll.rows.place(0);
  pointedPattern.clear();
  pointed.clear();
}

void MachineCodeView::point(float height) {
  pointed.clear();
  llvm::Regex pattern(pointedPattern);
  for (auto [index, line] : llvm::enumerate(lines))
    if (!pointedPattern.empty() && pattern.match(line))
      pointed.push_back(index);
  if (!pointed.empty())
    scroll.rows.place(pointed.front(), height / 3);
}

void MachineCodeView::drawFunctions(Rect area) {
  auto picked = functions.draw(area, "Filter functions", shown->size(), current, [&](size_t index) {
    const catalog::Listing &listing = (*shown)[index];
    std::string language = listing.languageName().str();
    return SymbolList::Item{listing.name, listing.isKernel ? Icon::Bolt : Icon::Code, 0,
                            listing.language == "assembly" ? "" : language,
                            language + (listing.isKernel ? " of a kernel" : " of the host")};
  });
  if (picked)
    show(*picked);
}

void MachineCodeView::drawLines(Rect area, const Context &context) {
  constexpr size_t kShownBytes = 2000;
  Panel panel("listing", area);
  const catalog::Listing &listing = (*shown)[current];
  auto colour = [&](size_t index) {
    llvm::StringRef line = lines[index].take_front(kShownBytes);
    return CodeLine(highlightMachineCode(line, listing.commentStart()), line.str());
  };
  area.cutTop(em(0.25f));
  NumberedLines{listing.text, lines.size(), colour, pointed}.draw(area, column, scroll, context);
}

} // namespace passlens::views
