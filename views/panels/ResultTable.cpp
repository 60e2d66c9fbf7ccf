#include "views/panels/ResultTable.h"

#include "views/Format.h"

#include "llvm/Support/Format.h"

namespace passlens::views {

using namespace ui;

namespace {

/// Copying stops here; `passlens run --output` saves results of any size.
constexpr size_t kCopiedElements = 100000;

std::string indexText(llvm::ArrayRef<int64_t> shape, size_t flat) {
  std::string result;
  for (int64_t extent : llvm::reverse(shape)) {
    result.insert(0, std::to_string(flat % extent) + (result.empty() ? "" : ","));
    flat /= extent;
  }
  return "[" + result + "]";
}

std::string shortNumber(double value) {
  std::string result;
  llvm::raw_string_ostream(result) << llvm::format("%g", value);
  return result;
}

void drawTitle(Rect row, size_t index, const runtime::Tensor &tensor,
               const RunOutcome::Range &range) {
  row = row.inset(em(0.9f), 0).cutBottom(em(1.7f));
  textIn(row, "Result " + std::to_string(index), {Role::Text, Font::Bold});
  textIn(row, runtime::shapedText(tensor.shape, tensor.element), {Role::SyntaxType, Font::Code},
         em(0.8f));
  if (range.notFinite > 0)
    badge(row, formatCount(range.notFinite) + " NaN or infinite", Role::Error);
  if (range.finite + range.notFinite == 0)
    text(row, "no elements", {Role::Weak, Font::Small});
  else if (range.finite > 1 && tensor.element.kind != runtime::ElementType::Kind::Complex)
    text(row, "from " + shortNumber(range.least) + " to " + shortNumber(range.most),
         {Role::Weak, Font::Small});
}

void drawElement(Rect cell, const runtime::TensorView &view, size_t index,
                 const RunOutcome::Range &range) {
  double value = view.number(index), spread = range.most - range.least;
  bool finite = std::isfinite(value);
  float share = finite && spread > 0 && std::isfinite(spread) ? (value - range.least) / spread : 0;
  fill(cell.inset(hairline(), hairline()),
       finite ? Paint(Role::Accent, 0.05f + 0.3f * share) : Paint(Role::Error, 0.3f), em(0.15f));
  text(cell.inset(em(0.3f), 0), view.elementText(index), {Role::Text, Font::Code, Align::Right});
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

void ResultTable::draw(Rect area, const RunOutcome &outcome, const Context &context) {
  Panel panel("results", area);
  std::vector<Section> sections;
  std::string copied;
  for (size_t index = 0; index < outcome.report.results.size(); ++index) {
    const runtime::Tensor &tensor = outcome.report.results[index];
    const RunOutcome::Range &range = outcome.ranges[index];
    sections.push_back(
        {1, em(2.3f), [&, index](size_t, Rect row) { drawTitle(row, index, tensor, range); }});
    sections.push_back(elements(tensor, range, area.width()));
    if (context.got(Command::Copy))
      copied += tensor.view().str(kCopiedElements) + "\n";
  }
  if (!copied.empty())
    context.request(CopyText{copied});
  context.scrollByKeys(scroll, area.height());
  scroll.draw(area, sections);
}

} // namespace passlens::views
