#include "views/panels/PassView.h"

#include "views/Format.h"

#include "llvm/ADT/StringExtras.h"

namespace passlens::views {

using namespace ui;

namespace {

/// Descriptions are wrapped for a source file. Lists and code keep their line breaks.
std::string reflow(llvm::StringRef description) {
  std::string result;
  bool inCode = false, continues = false;
  for (llvm::StringRef raw : llvm::split(description, '\n')) {
    llvm::StringRef line = raw.trim();
    if (line.starts_with("```")) {
      inCode = !inCode;
      continues = false;
      continue;
    }
    bool joins = continues && !line.empty() && !line.starts_with("- ") && !line.starts_with("* ");
    if (!result.empty())
      result += joins ? ' ' : '\n';
    result += inCode ? raw : line;
    continues = !inCode && !line.empty();
  }
  return result;
}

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
  if (step.index > 0)
    drawFact(column, "Time", formatSeconds(step.seconds));
  if (step.opCount > 0)
    drawFact(column, "Operations", growth(previous.opCount, step.opCount));
  drawFact(column, "Lines", growth(previous.lineCount, step.lineCount));
  if (step.byteCount > 0)
    drawFact(column, "Size", formatBytes(step.byteCount));
  for (const Statistic &statistic : step.statistics)
    drawFact(column, statistic.name, formatCount(statistic.value), statistic.description);
}

void drawDescription(Rect &column, const Step &step, const TraceInfo &trace) {
  const PassInfo &pass = step.pass;
  if (step.index == 0) {
    paragraph(column, "The IR before any pass, read from " + trace.source + ".");
    paragraph(column,
              trace.pipeline.empty() ? "Press the Right arrow to step."
                                     : "Pipeline: " + trace.pipeline,
              {Role::Weak});
    return;
  }
  paragraph(column,
            pass.description.empty() ? "This pass has no description." : reflow(pass.description),
            {pass.description.empty() ? Role::Weak : Role::Text});
  column.cutTop(em(0.4f));
  std::string origin =
      pass.name + ", run on " +
      (pass.nesting.empty() ? "the module"
                            : "each " + llvm::join(llvm::reverse(pass.nesting), " in each "));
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
  context.scrollByKeys(description, area.height());
  context.scrollByKeys(facts, area.height());
  if (context.got(Command::Copy))
    context.request(CopyText{step.pass.label()});
  description.draw(area, em(0.9f), [&](Rect &column) {
    drawDescription(column, step, *context.model.session.trace->info);
  });
  Panel factsPanel("facts", side);
  facts.draw(side, em(0.9f), [&](Rect &column) { drawFacts(column, step, previous); });
}

} // namespace passlens::views
