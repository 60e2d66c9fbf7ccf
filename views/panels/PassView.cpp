#include "views/panels/PassView.h"

#include "core/sources/Reproducer.h"
#include "views/Format.h"
#include "views/code/CodeLine.h"

#include "llvm/ADT/StringExtras.h"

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

void drawParagraph(Rect &column, const Paragraph &part) {
  column.cutTop(em(0.35f));
  if (!part.isCode)
    return paragraph(column, part.text, {Role::Weak});
  for (llvm::StringRef source : llvm::split(part.text, '\n')) {
    CodeLine line(source.str());
    line.wrap(std::max(12.0f, (column.width() - em(1)) / codeColumnWidth()));
    Rect row = column.cutTop(line.rowCount() * codeLineHeight());
    fill(row, Role::Editor);
    line.draw({{row.left + em(0.5f), row.top}});
  }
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

void drawDescription(Rect &column, const Step &step, const Context &context) {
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
  paragraph(column, pass.description.empty() ? pass.label() : pass.description,
            {Role::Text, Font::Bold});
  Loaded<Explanations> explanations = model.explanations();
  if (explanations.working)
    keepAnimating();
  else if (auto found = explanations.value->find(pass.argument); found != explanations.value->end())
    for (const Paragraph &part : found->second)
      drawParagraph(column, part);
  column.cutTop(em(0.35f));
  std::string origin = pass.name + ", run on ";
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
  if (std::exchange(described, step.index) != step.index)
    description = facts = {};
  context.scrollByKeys(description, area.height());
  context.scrollByKeys(facts, area.height());
  if (context.got(Command::Copy))
    context.request(CopyText{step.pass.label()});
  description.draw(area, em(0.9f), [&](Rect &column) { drawDescription(column, step, context); });
  Panel factsPanel("facts", side);
  facts.draw(side, em(0.9f), [&](Rect &column) { drawFacts(column, step, previous); });
}

} // namespace passlens::views
