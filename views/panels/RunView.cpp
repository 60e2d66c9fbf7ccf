#include "views/panels/RunView.h"

#include "views/Format.h"
#include "views/States.h"
#include "views/panels/Verdict.h"
#include "views/reduce/ReduceCommands.h"
#include "views/ui/Overlays.h"
#include "views/ui/TextField.h"

#include "llvm/ADT/SmallVectorExtras.h"

namespace passlens::views {

using namespace ui;

namespace {

void drawArgument(Rect &column, const EntryPoint &function, size_t index, const Context &context) {
  const EntryPoint::Argument &argument = function.arguments[index];
  Rect label = column.cutTop(rowHeight());
  textIn(label, argument.name, {Role::SyntaxValue, Font::Code});
  text(label, argument.type, {Role::SyntaxType, Font::Code});
  Rect row = column.cutTop(controlHeight());
  if (Button{.icon = Icon::Open, .tip = "Load a .npy file"}.drawIn({"load", index}, row,
                                                                   Align::Right))
    context.request(ChooseInputFile{function.name, index});
  std::string value = context.selection.input(function, index);
  if (TextField{"Random numbers", Font::Code}.draw({"input", index}, row, value))
    context.request(SetInput{function.name, index, value});
  column.cutTop(em(0.4f));
}

/// A list of the kinds of device after `nothing`, which stands for an empty choice.
std::string pickDevice(const char *title, Rect column, const char *nothing,
                       const std::string &current) {
  const std::vector<std::string> items{nothing, "cpu", "vulkan", "cuda"};
  caption(column, title);
  size_t index = current.empty() ? 0 : llvm::find(items, current) - items.begin();
  index = dropdown(title, column.cutTop(controlHeight()), items, index).value_or(index);
  return index == 0 ? "" : items[index];
}

void drawDevices(Rect &column, const Context &context) {
  const Selection &selection = context.selection;
  Rect row = column.cutTop(rowHeight() + controlHeight());
  std::string device = pickDevice("Device", row.cutLeft(row.width() / 2 - em(0.25f)), "As opened",
                                  selection.runDevice);
  row.cutLeft(em(0.5f));
  std::string compared = pickDevice("Compare with", row, "Nothing", selection.comparedDevice);
  if (device != selection.runDevice || compared != selection.comparedDevice)
    context.request(PickRunDevices{device, compared});
}

void drawSummary(Rect bar, const runtime::RunReport &report) {
  bool passed = report.passed();
  icon(bar.cutLeft(em(1.2f)), passed ? Icon::Success : Icon::Error,
       passed ? Role::Good : Role::Error);
  bar.cutLeft(em(0.3f));
  textIn(bar,
         "@" + report.function +
             (!passed               ? " failed"
              : report.verification ? " is verified"
                                    : " ran in " + formatSeconds(report.seconds)),
         {Role::Text, Font::Bold}, em(0.8f));
  std::string facts =
      formatCount(report.dispatchesRun) + (report.dispatchesRun == 1 ? " dispatch" : " dispatches");
  if (report.checksRun > 0)
    facts += " · " + formatCount(report.checksRun, "check");
  for (const runtime::DeviceInfo &device : report.devices)
    facts += " · " + device.str();
  text(bar, facts, {Role::Weak, Font::Small});
  if (interact("facts", bar).hovered)
    tooltip(facts);
}

void drawFailures(Rect &area, llvm::ArrayRef<std::string> failures) {
  std::string all = llvm::join(failures, "\n");
  float padding = em(0.7f);
  Rect box = area.cutTop(
      std::min(paragraphHeight(all, area.width() - 2 * padding) + 2 * padding, area.height() / 2));
  Clip clip(box);
  fill(box, {Role::Error, 0.12f});
  box = box.inset(padding, padding);
  paragraph(box, all);
}

} // namespace

void RunView::draw(Rect area, const Context &context) {
  Loaded<std::vector<EntryPoint>> functions = context.model.entryPoints();
  if (!await(functions, "Reading the input…", area, context))
    return;
  if (functions.value->empty())
    return EmptyState{Icon::Bolt, "Nothing to run", "The input has no public function with a body."}
        .draw(area, context);
  {
    Rect side = context.innerPane("inputs", area, Edge::Left, 19);
    Panel panel("inputs", side, Role::Panel);
    Rect footer = side.cutBottom(em(2.8f)).inset(em(0.9f), 0);
    form.draw(side, em(0.9f), [&](Rect &column) { drawForm(column, *functions.value, context); });
    bool busy = context.model.run.busy();
    Command action = busy ? Command::Cancel : Command::RunProgram;
    context.button(
        action, commandButton(action, busy ? Button::Look::Framed : Button::Look::Primary), footer);
    context.button(Command::VerifyProgram, commandButton(Command::VerifyProgram), footer,
                   Align::Right);
    keyCap(footer, info(action).key);
  }
  drawOutcome(area, context);
}

void RunView::drawForm(Rect &column, llvm::ArrayRef<EntryPoint> functions, const Context &context) {
  const EntryPoint &function = *context.selection.functionToRun(functions);
  std::vector<std::string> names;
  for (const EntryPoint &each : functions)
    names.push_back("@" + each.name);
  caption(column, "Function");
  if (auto picked =
          dropdown("function", column.cutTop(controlHeight()), names, &function - functions.data()))
    context.request(PickEntryPoint{functions[*picked].name});

  column.cutTop(em(0.7f));
  drawDevices(column, context);
  column.cutTop(em(0.7f));
  caption(column, "Inputs");
  for (size_t index = 0; index < function.arguments.size(); ++index)
    drawArgument(column, function, index, context);
  paragraph(column,
            function.arguments.empty()
                ? "This function takes none."
                : "Type one value for all elements, a list such as 1,2,3,4, a shape and values "
                  "such as 2x2xf32=1,2,3,4, or @file.npy.",
            {Role::Faint, Font::Small});
}

void RunView::drawOutcome(Rect area, const Context &context) {
  Panel panel("run", area);
  const RunState &run = context.model.run;
  if (run.busy())
    return EmptyState{.title = run.activity().str(), .action = Command::Cancel}.draw(area, context);
  if (run.stage == RunStage::Failed) {
    if (context.got(Command::Copy))
      context.request(CopyText{run.error});
    if (run.needsLowering)
      return failedState("The last step cannot be compiled as it is", run.error, kRunStep)
          .draw(area, context);
    return failedState("The program did not run to its end", run.error, Command::RunProgram)
        .draw(area, context);
  }
  if (run.stage != RunStage::Done)
    return EmptyState{Icon::Bolt,
                      run.stage == RunStage::Cancelled ? "The run was cancelled" : "Not run yet",
                      "Running finishes the pipeline, turns its last snapshot into machine code, "
                      "and calls the function.",
                      Command::RunProgram}
        .draw(area, context);

  const RunResults &all = *run.results;
  std::vector<std::string> failures;
  for (const RunOutcome &each : all.runs) {
    drawSummary(headerBar(area), each.report);
    llvm::append_range(failures, each.report.failures);
  }
  if (all.difference)
    llvm::append_range(failures, all.difference->report.failures);
  if (!failures.empty())
    drawFailures(area, failures);
  if (const auto &verification = all.runs.front().report.verification)
    return drawVerdict(area, *verification, all, context);
  const RunOutcome &shown = drawTabs(area, all);
  if (page == Page::Timeline)
    timeline.draw(area, all, context);
  else
    drawResults(area, shown, context);
}

const RunOutcome &RunView::drawTabs(Rect &area, const RunResults &all) {
  Rect strip = headerBar(area);
  const Tab pages[] = {{"Table", Icon::Table, "Each element of the results"},
                       {"Heat Map", Icon::Grid, "The results as colours"},
                       {"Timeline", Icon::Clock, "Each device's dispatches and transfers"}};
  if (auto picked = tabs(strip, pages, static_cast<size_t>(page), /*focused=*/true))
    page = static_cast<Page>(*picked);

  std::vector<const RunOutcome *> choices;
  if (all.difference)
    choices.push_back(&*all.difference);
  for (const RunOutcome &run : all.runs)
    choices.push_back(&run);
  side = std::min(side, choices.size() - 1);
  if (choices.size() > 1 && page != Page::Timeline) {
    auto labels = llvm::map_to_vector(choices, [](const RunOutcome *each) { return each->label; });
    Rect box = strip.cutRight(em(11));
    side =
        dropdown("side", box.centered(box.width(), controlHeight()), labels, side).value_or(side);
  }
  return *choices[side];
}

void RunView::drawResults(Rect area, const RunOutcome &outcome, const Context &context) {
  const std::shared_ptr<const RunResults> &all = context.model.run.results;
  const runtime::RunReport &report = outcome.report;
  bool both = !report.printed.empty() && !report.results.empty();
  Context unfocused = context;
  unfocused.viewCommands = {};
  if (!report.printed.empty()) {
    Rect box = both ? context.innerPane("printed", area, Edge::Bottom, 9) : area;
    if (mousePressedIn(box) || mousePressedIn(area))
      printedInFocus = mousePressedIn(box);
    Panel output("printed", box);
    Rect title = box.cutTop(rowHeight()).inset(em(0.9f), 0);
    caption(title, "Printed by the program");
    printed.draw(box, {all, &report.printed}, both && !printedInFocus ? unfocused : context);
  }
  if (!report.results.empty())
    results.draw(area, outcome,
                 page == Page::Table ? ResultTable::Form::Numbers : ResultTable::Form::HeatMap,
                 all->difference && &outcome == &*all->difference,
                 both && printedInFocus ? unfocused : context);
  else if (report.printed.empty() && report.failures.empty())
    EmptyState{Icon::Check, "No results", "The function returns nothing, and printed nothing."}
        .draw(area, context);
}

} // namespace passlens::views
