#include "views/panels/ChartView.h"

#include "views/Format.h"
#include "views/States.h"

#include "llvm/Support/MathExtras.h"

namespace passlens::views {

using namespace ui;
using history::Census;

namespace {

/// The dialects beyond these share one colour.
constexpr std::array kSeries = {Role::Accent,   Role::Removed,     Role::Added,        Role::Moved,
                                Role::Modified, Role::SyntaxBlock, Role::SyntaxString, Role::Text};
constexpr Role kOthers = Role::Faint;
constexpr size_t kListedDialects = 12;

llvm::ArrayRef<std::string> colouredDialects(const Census &census) {
  return llvm::ArrayRef(census.dialects).take_front(kSeries.size());
}

/// Steps run from left to right. Where there are more than fit, a bar shows the highest of several.
struct Bars {
  Bars(Rect area, size_t steps)
      : area(area), steps(steps),
        perBar(std::max<size_t>(1, std::ceil(steps * em(0.15f) / std::max(1.0f, area.width())))),
        width(std::min(em(4), area.width() / float(llvm::divideCeil(steps, perBar)))) {}

  Rect of(size_t step) const {
    size_t bar = step / perBar;
    return {std::floor(area.left + bar * width), area.top,
            std::floor(area.left + (bar + 1) * width) - (width > em(0.3f) ? hairline() : 0),
            area.bottom};
  }

  /// Calls `draw` with each bar's highest step, and gives the one under the mouse.
  std::optional<size_t> draw(llvm::function_ref<double(size_t step)> value,
                             llvm::function_ref<void(size_t step, Rect bar)> draw) const {
    std::optional<size_t> pointed;
    for (size_t first = 0; first < steps; first += perBar) {
      size_t highest = first;
      for (size_t step = first; step < std::min(steps, first + perBar); ++step)
        highest = value(step) > value(highest) ? step : highest;
      draw(highest, of(first));
      if (float x = mousePosition().x - of(first).left; x >= 0 && x < std::ceil(width))
        pointed = highest;
    }
    return pointed;
  }

  Rect area;
  size_t steps, perBar;
  float width;
};

std::string describeStep(const Census &census, size_t step, const Model &model) {
  std::string text = llvm::formatv("Step {0}: {1}\n{2}", step, model.pass(step).label(),
                                   formatCount(census.totals[step], "op"));
  if (double seconds = model.steps()[step]->seconds; seconds > 0)
    text += " · " + formatSeconds(seconds);
  std::vector<std::pair<uint64_t, std::string>> counts;
  for (const auto &[dialect, count] : census.counts[step])
    counts.emplace_back(count, dialect);
  llvm::sort(counts, std::greater());
  for (const auto &[count, dialect] : llvm::ArrayRef(counts).take_front(kListedDialects))
    text += "\n" + formatCount(count) + " " + dialect;
  return text;
}

void drawLegend(Rect row, const Census &census) {
  auto entry = [&](llvm::StringRef name, Role role) {
    fill(row.cutLeft(em(1)).centered(em(0.7f), em(0.7f)), role, em(0.15f));
    textIn(row, name, {Role::Weak, Font::Small}, em(0.7f));
  };
  for (auto [dialect, role] : llvm::zip(colouredDialects(census), kSeries))
    entry(dialect, role);
  if (census.dialects.size() > kSeries.size())
    entry("others", kOthers);
}

class Plot {
public:
  Plot(const Census &census, const Context &context) : census(census), context(context) {}

  void drawOps(Rect area) const {
    Rect heading = area.cutTop(controlHeight());
    textIn(heading, "Ops", {Role::Text, Font::Bold});
    if (std::optional<size_t> step = census.largestGrowth)
      drawCulprit("growth", heading, *step, "Grew most",
                  "+" + formatCount(census.totals[*step] - census.totals[*step - 1]));
    drawLegend(area.cutTop(rowHeight()), census);
    uint64_t most = std::max<uint64_t>(1, *llvm::max_element(census.totals));
    drawBars(
        "ops", area, formatShortCount(most), [&](size_t step) { return census.totals[step]; },
        [&](size_t step, Rect bar) { drawStack(step, bar, most); });
  }

  void drawTimes(Rect area) const {
    // Reading the input is no pass.
    auto seconds = [&](size_t step) { return step ? context.model.steps()[step]->seconds : 0; };
    size_t slowest = 0;
    for (size_t step = 0; step < census.totals.size(); ++step)
      slowest = seconds(step) > seconds(slowest) ? step : slowest;
    Rect heading = area.cutTop(controlHeight());
    textIn(heading, "Time", {Role::Text, Font::Bold});
    if (seconds(slowest) <= 0)
      return text(heading,
                  census.totals.size() > 1 ? "This source has no times." : "No pass has run.",
                  {Role::Weak});
    drawCulprit("slowest", heading, slowest, "Slowest", formatSeconds(seconds(slowest)));
    drawBars("times", area, formatSeconds(seconds(slowest)), seconds, [&](size_t step, Rect bar) {
      fill(bar.cutBottom(std::ceil(bar.height() * seconds(step) / seconds(slowest))), Role::Edge);
    });
  }

private:
  void drawCulprit(Id id, Rect row, size_t step, const char *title,
                   const std::string &amount) const {
    std::string label = llvm::formatv("{0}: {1} (step {2}), {3}", title,
                                      context.model.pass(step).label(), step, amount);
    if (Button{.label = label, .look = Button::Look::Flat, .tip = "Go to this step"}.drawIn(
            id, row, Align::Right))
      context.request(GoToStep{step});
  }

  void drawStack(size_t step, Rect bar, uint64_t most) const {
    uint64_t below = 0;
    auto level = [&](uint64_t count) {
      return bar.bottom - std::round(bar.height() * count / most);
    };
    auto stack = [&](uint64_t count, Role role) {
      fill({bar.left, level(below + count), bar.right, level(below)}, {role, 0.85f});
      below += count;
    };
    for (auto [dialect, role] : llvm::zip(colouredDialects(census), kSeries))
      if (auto found = census.counts[step].find(dialect); found != census.counts[step].end())
        stack(found->second, role);
    stack(census.totals[step] - below, kOthers);
  }

  void drawBars(Id id, Rect area, const std::string &top, llvm::function_ref<double(size_t)> value,
                llvm::function_ref<void(size_t, Rect)> drawBar) const {
    area.cutTop(em(0.3f));
    Rect ticks = area.cutBottom(em(1.2f)), axis = area.cutLeft(em(3.8f)).inset(em(0.3f), 0);
    text(axis.cutTop(em(1)), top, {Role::Faint, Font::Small, Align::Right});
    text(axis.cutBottom(em(1)), "0", {Role::Faint, Font::Small, Align::Right});
    fill(Rect(area).cutTop(hairline()), Role::Border);
    fill(ticks.cutRight(area.width()).cutTop(hairline()), Role::StrongBorder);

    Bars bars(area, census.totals.size());
    if (context.selection.step < bars.steps)
      fill(bars.of(context.selection.step), Role::Selected);
    std::optional<size_t> pointed = bars.draw(value, drawBar);
    size_t spacing = 1;
    for (bool halfway = true; spacing * bars.width < em(3) * bars.perBar && spacing < bars.steps;
         halfway = !halfway)
      spacing *= halfway ? 5 : 2;
    for (size_t step = 0; step < bars.steps; step += spacing)
      text(Rect::sized(bars.of(step).center().x - em(1.5f), ticks.top, em(3), ticks.height()),
           std::to_string(step), {Role::Faint, Font::Small, Align::Center});

    Interaction mouse = interact(id, area);
    if (!mouse.hovered || !pointed)
      return;
    fill(bars.of(*pointed), Role::Hover);
    tooltip(describeStep(census, *pointed, context.model));
    if (mouse.clicked)
      context.request(GoToStep{*pointed});
  }

  const Census &census;
  const Context &context;
};

} // namespace

void ChartView::draw(Rect area, const Context &context) {
  Panel panel("chart", area);
  Loaded<Census> loaded = context.model.census();
  if (loaded.working && !loaded.value)
    loaded.value = shown;
  if (loaded.value && loaded.value->totals.size() > context.model.steps().size())
    loaded.value = nullptr;
  if (!await(loaded, "Counting ops…", area, context))
    return;
  shown = loaded.value;
  if (context.model.session.state == SessionState::Paused) {
    Rect bar = headerBar(area);
    context.button(Command::RunToEnd, commandButton(Command::RunToEnd), bar, Align::Right);
    text(bar, "These are the passes that have run so far.", {Role::Weak});
  }
  area = area.inset(em(0.8f), em(0.4f));
  Plot plot(*shown, context);
  plot.drawOps(area.cutTop(std::floor(area.height() * 0.66f)));
  plot.drawTimes(area);
}

} // namespace passlens::views
