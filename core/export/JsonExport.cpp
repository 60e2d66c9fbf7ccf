#include "core/export/JsonExport.h"

#include "core/worker/Json.h"

#include <nlohmann/json.hpp>

namespace passlens {
namespace {

nlohmann::json describeInfo(const TraceInfo &info) {
  return {{"source", info.source},
          {"pipeline", info.pipeline},
          {"devices", info.devices},
          {"dumps", info.dumps}};
}

nlohmann::json describeStep(const Step &step) {
  nlohmann::json json = static_cast<const StepInfo &>(step);
  json["index"] = step.index;
  json["changed"] = step.changed;
  json["lines"] = step.lineCount;
  return json;
}

} // namespace

nlohmann::json describeTrace(const TraceView &trace) {
  nlohmann::json json = describeInfo(*trace.info);
  for (const auto &step : trace.steps)
    json["steps"].push_back(describeStep(*step));
  return json;
}

llvm::Error exportJson(const TraceView &trace, StepRange steps, llvm::raw_ostream &out) {
  out << llvm::StringRef(dumpJson(describeInfo(*trace.info))).drop_back() << ",\"steps\":[\n";
  llvm::ListSeparator separator(",\n");
  for (const auto &step : steps) {
    auto text = step->text(Literals::Full);
    if (!text)
      return text.takeError();
    nlohmann::json json = describeStep(*step);
    json["ir"] = std::move(*text);
    out << separator << dumpJson(json);
  }
  out << "\n]}\n";
  return llvm::Error::success();
}

} // namespace passlens
