#include "core/runtime/ReportTransport.h"

#include "core/support/Errors.h"

#include "llvm/ADT/StringExtras.h"

#include <nlohmann/json.hpp>

namespace passlens::runtime {

using nlohmann::json;

NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(TimelineEvent, kind, name, bytes, start, seconds)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(DeviceInfo, kind, name, software, globals, dispatchesRun,
                                   timeline, timelineOmitted)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Fault, kind, dispatch, number, device, file, line, column,
                                   source, fusedLines, result, type, element, count, size, actual,
                                   expected, tolerance, inputs, scalars, folder, notSaved)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(TestOutcome, function, passed)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(RunReport, function, tests, devices, failures, checksRun,
                                   dispatchesRun, peakBytes, heldBytes, seconds, benchmarkRuns)

json signatureToJson(const Signature &signature) {
  if (!signature.obstacle.empty())
    return {{"name", signature.name}, {"obstacle", signature.obstacle}};
  auto spell = [](llvm::ArrayRef<ValueType> types) {
    json list = json::array();
    for (const ValueType &type : types)
      list.push_back(type.str());
    return list;
  };
  return {{"name", signature.name},
          {"arguments", spell(signature.arguments)},
          {"results", spell(signature.results)}};
}

Signature signatureFromJson(const json &object) {
  Signature signature{.name = object.at("name"), .obstacle = object.value("obstacle", "")};
  auto read = [&](const char *key, std::vector<ValueType> &types) {
    for (const std::string &spelling : object.value(key, std::vector<std::string>())) {
      if (std::optional<ValueType> type = ValueType::parse(spelling))
        types.push_back(*type);
      else
        signature.obstacle = "the runner cannot pass a " + spelling;
    }
  };
  read("arguments", signature.arguments);
  read("results", signature.results);
  return signature;
}

json reportToJson(const RunReport &report) {
  json object = report;
  object["testsRun"] = report.tests.size();
  if (report.medianSeconds)
    object["medianSeconds"] = *report.medianSeconds;
  if (const std::optional<Verification> &verification = report.verification) {
    object["dispatchesVerified"] = verification->dispatchesVerified;
    object["fault"] = verification->fault ? json(*verification->fault) : json();
  }
  object["functions"] = object["results"] = json::array();
  for (const Signature &function : report.functions)
    object["functions"].push_back(signatureToJson(function));
  for (const Tensor &result : report.results)
    object["results"].push_back({{"type", shapedText(result.shape, result.element)},
                                 {"shape", result.shape},
                                 {"element", result.element.str()}});
  return object;
}

// One line of JSON, and then the bytes of each result.
std::string encodeReport(const RunReport &report) {
  std::string bytes =
      reportToJson(report).dump(-1, ' ', false, json::error_handler_t::replace) + '\n';
  for (const Tensor &result : report.results)
    bytes += llvm::toStringRef(result.bytes);
  return bytes;
}

llvm::Expected<RunReport> decodeReport(llvm::StringRef bytes) {
  auto damaged = [] { return makeError("the runner's report is damaged"); };
  auto [line, data] = bytes.split('\n');
  try {
    json object = json::parse(line.begin(), line.end());
    RunReport report = object;
    if (object.contains("medianSeconds"))
      report.medianSeconds = object["medianSeconds"].get<double>();
    if (object.contains("fault")) {
      Verification &verification = report.verification.emplace();
      verification.dispatchesVerified = object.at("dispatchesVerified");
      if (!object["fault"].is_null())
        verification.fault = object["fault"].get<Fault>();
    }
    for (const json &function : object.at("functions"))
      report.functions.push_back(signatureFromJson(function));
    for (const json &result : object.at("results")) {
      auto type = ValueType::parseShaped(result.at("type").get<std::string>());
      auto size = type ? storageBytes(type->element, type->shape) : std::nullopt;
      if (!size || *size > data.size())
        return damaged();
      report.results.push_back(
          {type->element, type->shape, {data.bytes_begin(), data.bytes_begin() + *size}});
      data = data.drop_front(*size);
    }
    return report;
  } catch (const json::exception &) {
    return damaged();
  }
}

} // namespace passlens::runtime
