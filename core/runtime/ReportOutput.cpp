#include "core/runtime/ReportOutput.h"

#include "core/runtime/ReportTransport.h"
#include "core/runtime/values/ValueFlags.h"
#include "core/support/Text.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FormatVariadic.h"

#include <nlohmann/json.hpp>

namespace passlens::runtime {

using nlohmann::json;

namespace {

/// A result is cut short after this many, unless `--output=-` asks for it.
constexpr size_t mostElementsShown = 1024;

bool isShown(size_t index, const RunOptions &options) {
  return index >= options.outputs.size() || printsResult(options.outputs[index]);
}

std::string durationText(double seconds) {
  if (seconds >= 1)
    return llvm::formatv("{0:F2} s", seconds);
  return seconds >= 1e-3 ? llvm::formatv("{0:F2} ms", seconds * 1e3)
                         : llvm::formatv("{0:F2} us", seconds * 1e6);
}

std::string deviceText(const DeviceInfo &device, bool withGlobals) {
  std::string text = "device: " + device.str();
  if (withGlobals && !device.globals.empty())
    text += " as " + llvm::join(device.globals, ", ");
  text += llvm::formatv(", {0} dispatch{1}\n", device.dispatchesRun,
                        device.dispatchesRun == 1 ? "" : "es");
  for (const TimelineEvent &event : device.timeline)
    text += llvm::formatv("  at {0,10} for {1,10}  {2} {3}\n", durationText(event.start),
                          durationText(event.seconds), event.kind,
                          event.name.empty() ? llvm::utostr(event.bytes) + " bytes" : event.name);
  if (device.timelineOmitted)
    text += llvm::formatv("  and {0} more\n", device.timelineOmitted);
  return text;
}

/// JSON has no infinity or NaN, so those are strings. A complex number is a pair.
json elementJson(const TensorView &tensor, size_t index) {
  if (tensor.partCount() == 2) {
    TensorView parts{tensor.element.part(), {}, tensor.data};
    return json::array({elementJson(parts, 2 * index), elementJson(parts, 2 * index + 1)});
  }
  std::string text = tensor.elementText(index);
  if (!tensor.element.isInteger())
    return std::isfinite(tensor.number(index)) ? json(std::strtod(text.c_str(), nullptr))
                                               : json(text);
  return tensor.element.bits <= 64 ? json::parse(text) : json(text);
}

} // namespace

std::string reportText(const RunReport &report, const RunOptions &options) {
  std::string text;
  if (options.list)
    for (const Signature &function : report.functions)
      text += function.str() +
              (function.obstacle.empty() ? "" : " cannot be called: " + function.obstacle) + "\n";
  for (const TestOutcome &test : report.tests)
    text += (test.passed ? "PASS @" : "FAIL @") + test.function + "\n";
  if (!report.tests.empty() && !report.verification)
    text += llvm::formatv("{0} of {1} tests passed, with {2} checks\n",
                          std::ranges::count(report.tests, true, &TestOutcome::passed),
                          report.tests.size(), report.checksRun);
  for (auto [index, result] : llvm::enumerate(report.results))
    if (isShown(index, options))
      text += llvm::formatv(
          "result[{0}]: {1}\n", index,
          result.view().str(index < options.outputs.size() ? SIZE_MAX : mostElementsShown));
  if (report.verification)
    text += report.verification->str(report.dispatchesRun);
  if (report.medianSeconds)
    text += llvm::formatv("median of {0} runs: {1}\n", report.benchmarkRuns,
                          durationText(*report.medianSeconds));
  for (const DeviceInfo &device : report.devices)
    text += deviceText(device, /*withGlobals=*/report.devices.size() > 1);
  return terminalSafe(text);
}

std::string reportJson(const RunReport &report, const RunOptions &options) {
  json object = reportToJson(report);
  for (auto [index, result] : llvm::enumerate(report.results)) {
    if (!isShown(index, options))
      continue;
    TensorView view = result.view();
    json &values = object["results"][index]["values"] = json::array();
    for (size_t element = 0, end = view.size(); element < end; ++element)
      values.push_back(elementJson(view, element));
  }
  return object.dump(-1, ' ', /*ensure_ascii=*/true, json::error_handler_t::replace) + '\n';
}

} // namespace passlens::runtime
