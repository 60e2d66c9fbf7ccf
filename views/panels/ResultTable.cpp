#include "views/panels/ResultTable.h"

#include "views/Format.h"

#include "llvm/Support/Format.h"
#include "llvm/Support/FormatVariadic.h"

namespace passlens::views {

using namespace ui;

namespace {

/// Copying stops here; `passlens run --output` saves results of any size.
constexpr size_t kCopiedElements = 100000;

std::string indexText(llvm::ArrayRef<int64_t> shape, size_t flat) {
  runtime::Shape position = runtime::positionOf(shape, flat);
  return llvm::formatv("[{0:$[,]}]", llvm::iterator_range(position));
}

std::string shortNumber(double value) {
  std::string result;
  llvm::raw_string_ostream(result) << llvm::format("%g", value);
  return result;
}

void drawTitle(Rect row, size_t index, const runtime::Tensor &tensor,
               const RunOutcome::Range &range, bool isDifference) {
  row = row.inset(em(0.9f), 0).cutBottom(em(1.7f));
  textIn(row, "Result " + std::to_string(index), {Role::Text, Font::Bold});
  if (!isDifference)
    textIn(row, runtime::shapedText(tensor.shape, tensor.element), {Role::SyntaxType, Font::Code},
           em(0.8f));
  else if (range.nonZero == 0)
    return badge(row, "identical", Role::Good);
  else
    badge(row, formatCount(range.nonZero) + " of " + formatCount(tensor.view().size()) + " differ",
          Role::Warning);
  if (range.notFinite > 0)
    badge(row, formatCount(range.notFinite) + " NaN or infinite", Role::Error);
  if (range.finite + range.notFinite == 0)
    text(row, "no elements", {Role::Weak, Font::Small});
  else if (range.finite > 1 && tensor.element.kind != runtime::ElementType::Kind::Complex)
    text(row, "from " + shortNumber(range.least) + " to " + shortNumber(range.most),
         {Role::Weak, Font::Small});
}

/// Numbers of one sign are shaded from the least to the greatest in size, and others from zero.
Paint shadeOf(double value, const RunOutcome::Range &range, float strength) {
  if (!std::isfinite(value))
    return {Role::Error, strength};
  double farthest = std::max(range.most, -range.least);
  double nearest = std::max({range.least, -range.most, 0.0});
  double share = farthest > nearest ? (std::abs(value) - nearest) / (farthest - nearest) : 0;
  return {value < 0 ? Role::Warning : Role::Accent,
          0.06f + (strength - 0.06f) * static_cast<float>(share)};
}

void drawElement(Rect cell, const runtime::TensorView &view, size_t index,
                 const RunOutcome::Range &range) {
  fill(cell.inset(hairline(), hairline()), shadeOf(view.number(index), range, 0.35f), em(0.15f));
  text(cell.inset(em(0.3f), 0), view.elementText(index), {Role::Text, Font::Code, Align::Right});
}

/// A row of the list for each row of cells. Sets `pointed` to the element under the mouse.
Section heatMap(const runtime::Tensor &tensor, const RunOutcome::Range &range, const HeatMap &map,
                Rect area, std::string &pointed) {
  auto fit = [](float room, size_t count) {
    return std::clamp(std::floor(room / std::max<size_t>(count, 1)), 2.0f, std::floor(em(2.2f)));
  };
  float width = fit(area.width() - em(2.4f), map.columns),
        height = fit(area.height() - em(4.5f), map.rows);
  return {map.rows, height, [=, &tensor, &map, &pointed](size_t index, Rect row) {
            runtime::TensorView view = tensor.view();
            row.cutLeft(em(0.9f));
            bool hovered =
                interact({"cells", reinterpret_cast<size_t>(&map.elements[index])}, row).hovered;
            for (size_t element :
                 llvm::ArrayRef(map.elements).slice(index * map.columns, map.columns)) {
              Rect cell = row.cutLeft(width);
              fill(cell, shadeOf(view.number(element), range, 1));
              if (!hovered || !cell.contains(mousePosition()))
                continue;
              outline(cell, Role::Text);
              pointed = indexText(view.shape, element) + " = " + view.elementText(element);
            }
          }};
}

/// Unlike a tooltip it does not wait, so that values can be read in passing.
void drawReadout(Rect area, llvm::StringRef readout) {
  float width = textWidth(readout, Font::Code) + em(1);
  Point mouse = mousePosition();
  Rect box = Rect::sized(std::min(mouse.x + em(0.8f), area.right - width),
                         std::max(mouse.y - em(2), area.top), width, rowHeight());
  fill(box, Role::Raised, cornerRadius());
  outline(box, Role::StrongBorder, cornerRadius());
  text(box, readout, {Role::Text, Font::Code, Align::Center});
}

void drawLegend(Rect row, const RunOutcome::Range &range, const HeatMap &map, size_t size) {
  row = row.inset(em(0.9f), 0);
  auto entry = [&](double value, llvm::StringRef label) {
    fill(row.cutLeft(em(1.1f)).centered(em(0.7f), em(0.7f)), shadeOf(value, range, 1));
    textIn(row, label, {Role::Weak, Font::Small}, em(0.8f));
  };
  if (range.finite > 0)
    entry(range.least, shortNumber(range.least));
  if (range.least < 0 && range.most > 0)
    entry(0, "0");
  if (range.most > range.least)
    entry(range.most, shortNumber(range.most));
  if (range.notFinite > 0)
    entry(NAN, "NaN or infinite");
  if (size > map.elements.size())
    text(row, "Each cell shows the farthest from zero of its elements", {Role::Faint, Font::Small});
}

/// Each run of the last dimension starts a row, and wraps if it is too long.
Section elements(const runtime::Tensor &tensor, const RunOutcome::Range &range, float width) {
  runtime::TensorView view = tensor.view();
  size_t size = view.size();
  if (size == 0)
    return {};
  size_t widest = 3;
  constexpr size_t kSampled = 64;
  for (size_t index = 0; index < size; index += std::max<size_t>(1, size / kSampled))
    widest = std::max(widest, view.elementText(index).size() + (size > kSampled ? 2 : 0));
  float cellWidth = widest * codeColumnWidth() + em(0.9f);
  float labelWidth = tensor.shape.empty()
                         ? 0
                         : textWidth(indexText(tensor.shape, size - 1), Font::Small) + em(0.8f);
  size_t run = tensor.shape.empty() ? 1 : tensor.shape.back();
  size_t across = std::max(1.0f, (width - labelWidth - em(1.8f)) / cellWidth);
  size_t rowsPerRun = (run + across - 1) / across;
  return {size / run * rowsPerRun, rowHeight(), [=](size_t index, Rect row) {
            row = row.inset(em(0.9f), 0);
            size_t column = index % rowsPerRun * across, first = index / rowsPerRun * run + column;
            text(row.cutLeft(labelWidth), indexText(view.shape, first), {Role::Faint, Font::Small});
            for (size_t offset = 0; offset < std::min(across, run - column); ++offset)
              drawElement(row.cutLeft(cellWidth), view, first + offset, range);
          }};
}

} // namespace

void ResultTable::draw(Rect area, const RunOutcome &outcome, Form form, bool isDifference,
                       const Context &context) {
  Panel panel("results", area);
  std::vector<Section> sections;
  std::string copied, pointed;
  for (size_t index = 0; index < outcome.report.results.size(); ++index) {
    const runtime::Tensor &tensor = outcome.report.results[index];
    const RunOutcome::Range &range = outcome.ranges[index];
    sections.push_back({1, em(2.3f), [&, index](size_t, Rect row) {
                          drawTitle(row, index, tensor, range, isDifference);
                        }});
    if (form == Form::Numbers) {
      sections.push_back(elements(tensor, range, area.width()));
    } else {
      const HeatMap &map = outcome.maps[index];
      sections.push_back({1, rowHeight(), [&](size_t, Rect row) {
                            drawLegend(row, range, map, tensor.view().size());
                          }});
      sections.push_back(heatMap(tensor, range, map, area, pointed));
    }
    if (context.got(Command::Copy))
      copied += tensor.view().str(kCopiedElements) + "\n";
  }
  if (!copied.empty())
    context.request(CopyText{copied});
  context.scrollByKeys(scroll, area.height());
  scroll.draw(area, sections);
  if (!pointed.empty())
    drawReadout(area, pointed);
}

} // namespace passlens::views
