#include "core/worker/Json.h"

#include <nlohmann/json.hpp>

namespace passlens {
namespace {

/// The value up to `last` that is spelled `word`, or else `unknown`.
template <typename Enum>
Enum fromWord(const std::string &word, Enum last, Enum unknown) {
  for (int value = 0; value <= static_cast<int>(last); ++value)
    if (toString(static_cast<Enum>(value)) == word)
      return static_cast<Enum>(value);
  return unknown;
}

void readOwnFields(const nlohmann::json &json, Diagnostic &diagnostic) {
  diagnostic.severity = fromWord(json.at("severity"), Severity::Note, Severity::Error);
  json.at("message").get_to(diagnostic.message);
  json.at("location").get_to(diagnostic.location);
  json.at("line").get_to(diagnostic.line);
}

} // namespace

// NOLINTBEGIN(readability-identifier-naming)
void to_json(nlohmann::json &json, const SourceLocation &location) {
  json = {{"file", location.file},
          {"line", location.line},
          {"column", location.column},
          {"full", location.full}};
}

void from_json(const nlohmann::json &json, SourceLocation &location) {
  json.at("file").get_to(location.file);
  json.at("line").get_to(location.line);
  json.at("column").get_to(location.column);
  json.at("full").get_to(location.full);
}

void to_json(nlohmann::json &json, const Diagnostic &diagnostic) {
  json = {{"severity", toString(diagnostic.severity).str()},
          {"message", diagnostic.message},
          {"location", diagnostic.location},
          {"line", diagnostic.line},
          {"notes", diagnostic.notes}};
}

void from_json(const nlohmann::json &json, Diagnostic &diagnostic) {
  readOwnFields(json, diagnostic);
  for (const nlohmann::json &note : json.at("notes"))
    readOwnFields(note, diagnostic.notes.emplace_back());
}

void to_json(nlohmann::json &json, const PassInfo &pass) {
  json = {{"pass", pass.name},       {"argument", pass.argument},
          {"options", pass.options}, {"nesting", pass.nesting},
          {"phase", pass.phase},     {"description", pass.description}};
}

void from_json(const nlohmann::json &json, PassInfo &pass) {
  json.at("pass").get_to(pass.name);
  json.at("argument").get_to(pass.argument);
  json.at("options").get_to(pass.options);
  json.at("nesting").get_to(pass.nesting);
  json.at("phase").get_to(pass.phase);
  json.at("description").get_to(pass.description);
}

void to_json(nlohmann::json &json, const Statistic &statistic) {
  json = {
      {"name", statistic.name}, {"description", statistic.description}, {"value", statistic.value}};
}

void from_json(const nlohmann::json &json, Statistic &statistic) {
  json.at("name").get_to(statistic.name);
  json.at("description").get_to(statistic.description);
  json.at("value").get_to(statistic.value);
}

void to_json(nlohmann::json &json, const StepInfo &step) {
  json = step.pass;
  json["status"] = toString(step.status).str();
  json["seconds"] = step.seconds;
  json["statistics"] = step.statistics;
  json["diagnostics"] = step.diagnostics;
  json["output"] = step.output;
  json["ops"] = step.opCount;
}

void from_json(const nlohmann::json &json, StepInfo &step) {
  json.get_to(step.pass);
  step.status = fromWord(json.at("status"), StepStatus::Hung, StepStatus::Failed);
  json.at("seconds").get_to(step.seconds);
  json.at("statistics").get_to(step.statistics);
  json.at("diagnostics").get_to(step.diagnostics);
  json.at("output").get_to(step.output);
  json.at("ops").get_to(step.opCount);
}
// NOLINTEND(readability-identifier-naming)

std::string dumpJson(const nlohmann::json &json, int indent) {
  return json.dump(indent, ' ', /*ensure_ascii=*/true, nlohmann::json::error_handler_t::replace);
}

} // namespace passlens
