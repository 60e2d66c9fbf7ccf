#include "core/export/JsonExport.h"

#include "core/notes/Notes.h"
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
  nlohmann::json json = step.info();
  json["index"] = step.index;
  json["changed"] = step.changed;
  json["lines"] = step.lineCount;
  return json;
}

} // namespace

void describeTrace(const TraceView &trace, llvm::raw_ostream &out) {
  // A step at a time, since a log can have a great many.
  out << llvm::StringRef(dumpJson(describeInfo(*trace.info), 2)).drop_back(2)
      << ",\n  \"steps\": [";
  llvm::ListSeparator separator(",");
  for (const auto &step : trace.steps) {
    out << separator;
    std::string text = dumpJson(describeStep(*step), 2);
    for (llvm::StringRef line : llvm::split(text, '\n'))
      out << "\n    " << line;
  }
  out << "\n  ]\n}\n";
}

llvm::Error exportJson(const TraceView &trace, StepRange steps, llvm::raw_ostream &out,
                       llvm::ArrayRef<Note> notes,
                       llvm::function_ref<llvm::Error(const Step &)> beforeStep) {
  nlohmann::json head = describeInfo(*trace.info);
  head["notes"] = toJson(notes);
  out << llvm::StringRef(dumpJson(head)).drop_back() << ",\"steps\":[\n";
  llvm::ListSeparator separator(",\n");
  for (const auto &step : steps) {
    if (beforeStep)
      if (llvm::Error error = beforeStep(*step))
        return error;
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
