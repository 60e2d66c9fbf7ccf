#include "views/panels/PassView.h"

#include "core/catalog/Pages.h"
#include "core/sources/Reproducer.h"
#include "views/Format.h"
#include "views/teach/Manual.h"
#include "views/teach/ProseView.h"
#include "views/teach/TeachCommands.h"

namespace passlens::views {

using namespace ui;

namespace {

void drawFact(Rect &column, llvm::StringRef name, llvm::StringRef value, llvm::StringRef tip = "") {
  Rect row = column.cutTop(em(1.25f));
  if (!tip.empty() && interact({"fact", static_cast<size_t>(std::abs(row.top))}, row).hovered)
    tooltip(tip);
  textIn(row, value, {Role::Text, Font::Small, Align::Right});
  text(row, name, {Role::Weak, Font::Small});
}

std::string growth(uint64_t before, uint64_t after) {
  return before == after || before == 0 ? formatCount(after)
                                        : formatCount(before) + " → " + formatCount(after);
}

void drawFacts(Rect &column, const Step &step, const Step &previous) {
  if (step.seconds > 0)
    drawFact(column, "Time", formatSeconds(step.seconds));
  if (step.opCount > 0)
    drawFact(column, "Operations", growth(previous.opCount, step.opCount));
  drawFact(column, "Lines", growth(previous.lineCount, step.lineCount));
  if (step.byteCount > 0)
    drawFact(column, "Size", formatBytes(step.byteCount));
  for (const Statistic &statistic : step.statistics)
    drawFact(column, statistic.name, formatCount(statistic.value), statistic.description);
}

/// It runs the very text that is shown, whatever the file holds by then.
void offerReplay(Rect &column, const std::string &pipeline, const Context &context) {
  Rect row = column.cutTop(em(2.2f));
  Button replay{.label = "Replay",
                .icon = Icon::Play,
                .enabled = context.model.path != "-",
                .tip = "Step through this pipeline. Passes can write files and start programs."};
  if (replay.drawIn("replay", row))
    context.request(OpenFile{.path = context.model.path, .pipeline = pipeline});
  row.cutLeft(em(0.7f));
  text(row, "The pipeline of this crash reproducer has not been run:", {Role::Text, Font::Bold});
  paragraph(column, pipeline);
  paragraph(column, kHowToReplayElsewhere, {Role::Weak});
}

void drawDescription(Rect &column, const Step &step, llvm::ArrayRef<catalog::Block> explanation,
                     const Context &context) {
  const Model &model = context.model;
  if (model.session.storedPipeline)
    return offerReplay(column, *model.session.storedPipeline, context);
  const TraceInfo &trace = *model.session.trace->info;
  const PassInfo &pass = step.pass;
  for (const std::string &note : step.notes)
    paragraph(column, note, {Role::Warning});
  if (step.index == 0) {
    paragraph(column, "The IR before any pass, read from " + trace.source + ".");
    paragraph(
        column,
        trace.pipeline.empty()
            ? "Press the Right arrow to step, or ] to skip to the next pass that changes something."
            : "Pipeline: " + trace.pipeline,
        {Role::Weak});
    return;
  }
  const catalog::PassDoc *doc = arePassTextsRead() ? catalog::findPassText(pass.argument) : nullptr;
  // A log has no summaries.
  std::string summary = !pass.description.empty() ? pass.description
                        : doc                     ? doc->summary
                                                  : pass.label();
  std::erase(summary, '`');
  Rect title = column;
  Rect corner = title.cutRight(em(2)).cutTop(em(1.25f));
  context.iconButton(kDescribePass, corner, Align::Right);
  paragraph(title, summary, {Role::Text, Font::Bold});
  column.top = title.top;
  column.cutTop(em(0.3f));
  drawProse(column, explanation, Role::Weak);
  column.cutTop(em(0.35f));
  if (doc)
    paragraph(column, describeOrigin(doc->origin, model.isLog()), {Role::Faint, Font::Small});
  // An edit is a step, but no pass.
  if (pass.argument.empty() && !pass.description.empty())
    return;
  llvm::StringRef name = pass.name;
  name.consume_front("(anonymous namespace)::");
  std::string origin = name.str() + ", run on ";
  for (const std::string &op : llvm::reverse(pass.nesting))
    origin += "each " + (op == "any" ? "op" : op) + " in ";
  origin += "the module";
  paragraph(column, origin + (pass.options.empty() ? "" : ", with " + pass.options),
            {Role::Faint, Font::Small});
}

} // namespace

void PassView::draw(Rect area, const Context &context) {
  Panel panel("pass", area);
  const Step &step = context.step();
  const Step &previous = *context.model.steps()[step.index - (step.index > 0)];
  Rect side = area.cutRight(std::min(em(17), area.width() / 3));
  fill(area.cutRight(hairline()), Role::Border);
  if (std::exchange(described, step.index) != step.index) {
    description = facts = {};
    explanation.clear();
  }
  // In a fork, an upstream pass may be the user's, and there for another reason than ours.
  bool isOurPipeline = context.model.session.trace->info->pipeline.empty();
  if (explanation.empty() && arePassTextsRead())
    if (const catalog::PassDoc *doc = catalog::findPassText(step.pass.argument))
      explanation = pageOf(*doc, /*inBuiltinPipeline=*/!step.pass.phase.empty() &&
                                     (isOurPipeline || doc->use.empty()));
  context.scrollByKeys(description, area.height());
  context.scrollByKeys(facts, area.height());
  if (context.got(Command::Copy))
    context.request(CopyText{step.pass.label()});
  description.draw(area, em(0.9f),
                   [&](Rect &column) { drawDescription(column, step, explanation, context); });
  Panel factsPanel("facts", side);
  facts.draw(side, em(0.9f), [&](Rect &column) { drawFacts(column, step, previous); });
}

} // namespace passlens::views
