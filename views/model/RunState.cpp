#include "views/model/RunState.h"

#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FormatVariadic.h"

#include <cmath>

namespace passlens::views {

using runtime::Tensor;
using runtime::TensorView;

namespace {

constexpr size_t kMostRows = 64, kMostColumns = 128;

RunOutcome::Range rangeOf(const TensorView &view) {
  RunOutcome::Range range;
  for (size_t index = 0, size = view.size(); index < size; ++index) {
    double value = view.number(index);
    range.nonZero += value != 0;
    if (!std::isfinite(value)) {
      ++range.notFinite;
      continue;
    }
    range.least = range.finite ? std::min(range.least, value) : value;
    range.most = range.finite ? std::max(range.most, value) : value;
    ++range.finite;
  }
  return range;
}

/// The last dimension that is longer than 1 runs across, and all before it run down.
HeatMap mapOf(const TensorView &view) {
  size_t size = view.size(), width = 1;
  if (size == 0)
    return {};
  for (int64_t extent : view.shape)
    width = extent > 1 ? extent : width;
  size_t height = size / width;
  HeatMap map{std::min(height, kMostRows), std::min(width, kMostColumns)};
  map.elements.resize(map.rows * map.columns);
  std::vector<double> greatest(map.elements.size(), -1);
  for (size_t row = 0, index = 0; row < height; ++row)
    for (size_t column = 0; column < width; ++column, ++index) {
      size_t cell = row * map.rows / height * map.columns + column * map.columns / width;
      double value = view.number(index), magnitude = std::isnan(value) ? INFINITY : std::abs(value);
      if (magnitude > greatest[cell]) {
        greatest[cell] = magnitude;
        map.elements[cell] = index;
      }
    }
  return map;
}

/// Equal infinities, and two NaNs, differ by 0. Complex numbers differ by their distance.
float elementDifference(const TensorView &left, const TensorView &right, size_t index) {
  if (left.element.isInteger()) {
    // A double cannot tell large neighbouring integers apart.
    bool isSigned =
        left.element.kind != runtime::ElementType::Kind::Unsigned && left.element.bits > 1;
    auto wide = [&](const TensorView &view) {
      unsigned bits = view.element.bits + 1;
      return isSigned ? view.bits(index).sext(bits) : view.bits(index).zext(bits);
    };
    return static_cast<float>((wide(left) - wide(right)).signedRoundToDouble());
  }
  auto minus = [&](unsigned part) {
    double a = left.number(index, part), b = right.number(index, part);
    return a == b || (std::isnan(a) && std::isnan(b)) ? 0 : a - b;
  };
  return static_cast<float>(left.partCount() == 2 ? std::hypot(minus(0), minus(1)) : minus(0));
}

runtime::RunReport subtract(llvm::ArrayRef<Tensor> left, llvm::ArrayRef<Tensor> right) {
  runtime::RunReport report;
  for (auto [number, first, second] : llvm::enumerate(left, right)) {
    bool comparable = first.shape == second.shape && first.element == second.element;
    if (!comparable)
      report.failures.push_back(llvm::formatv(
          "Result {0} is a {1} on one device and a {2} on the other", number,
          shapedText(first.shape, first.element), shapedText(second.shape, second.element)));
    Tensor &result = report.results.emplace_back(*runtime::ElementType::parse("f32"),
                                                 comparable ? first.shape : runtime::Shape{0});
    size_t size = result.view().size();
    result.bytes.resize(size * sizeof(float));
    for (size_t index = 0; index < size; ++index)
      result.setPart(
          index, llvm::APInt::floatToBits(elementDifference(first.view(), second.view(), index)));
  }
  return report;
}

std::string labelOf(const runtime::RunReport &report) {
  std::vector<std::string> kinds;
  for (const runtime::DeviceInfo &device : report.devices)
    if (!llvm::is_contained(kinds, device.kind))
      kinds.push_back(device.kind);
  return kinds.empty() ? "no device" : llvm::join(kinds, "+");
}

} // namespace

RunOutcome::RunOutcome(runtime::RunReport finished, std::string label)
    : report(std::move(finished)), label(std::move(label)) {
  for (const Tensor &tensor : report.results) {
    ranges.push_back(rangeOf(tensor.view()));
    maps.push_back(mapOf(tensor.view()));
  }
}

RunResults::RunResults(std::vector<runtime::RunReport> reports) {
  for (runtime::RunReport &report : reports) {
    std::string label = labelOf(report);
    runs.emplace_back(std::move(report), label);
  }
  const std::vector<Tensor> &first = runs.front().report.results,
                            &last = runs.back().report.results;
  if (runs.size() == 2 && !first.empty() && first.size() == last.size())
    difference.emplace(subtract(first, last), runs.front().label + " − " + runs.back().label);
}

llvm::StringRef RunState::activity() const {
  return stage == RunStage::FinishingPipeline ? "Finishing the pipeline…"
         : stage == RunStage::Compiling       ? "Generating machine code…"
                                              : "Running the program…";
}

} // namespace passlens::views
