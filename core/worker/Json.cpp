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

/// A missing key leaves the default, so that a later release can add keys and still read old files.
template <typename Value>
void readKey(const nlohmann::json &json, const char *key, Value &value) {
  if (auto found = json.find(key); found != json.end())
    found->get_to(value);
}

void readOwnFields(const nlohmann::json &json, Diagnostic &diagnostic) {
  diagnostic.severity = fromWord(json.at("severity"), Severity::Note, Severity::Error);
  readKey(json, "message", diagnostic.message);
  readKey(json, "location", diagnostic.location);
  readKey(json, "line", diagnostic.line);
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
  readKey(json, "file", location.file);
  readKey(json, "line", location.line);
  readKey(json, "column", location.column);
  readKey(json, "full", location.full);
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
  readKey(json, "pass", pass.name);
  readKey(json, "argument", pass.argument);
  readKey(json, "options", pass.options);
  readKey(json, "nesting", pass.nesting);
  readKey(json, "phase", pass.phase);
  readKey(json, "description", pass.description);
}

void to_json(nlohmann::json &json, const Statistic &statistic) {
  json = {
      {"name", statistic.name}, {"description", statistic.description}, {"value", statistic.value}};
}

void from_json(const nlohmann::json &json, Statistic &statistic) {
  readKey(json, "name", statistic.name);
  readKey(json, "description", statistic.description);
  readKey(json, "value", statistic.value);
}

void to_json(nlohmann::json &json, const StepInfo &step) {
  json = step.pass;
  json["status"] = toString(step.status).str();
  json["seconds"] = step.seconds;
  json["statistics"] = step.statistics;
  json["diagnostics"] = step.diagnostics;
  json["output"] = step.output;
  json["notes"] = step.notes;
  json["ops"] = step.opCount;
  json["failedOn"] = step.failedOn;
}

void from_json(const nlohmann::json &json, StepInfo &step) {
  json.get_to(step.pass);
  step.status = fromWord(json.at("status"), StepStatus::Hung, StepStatus::Failed);
  readKey(json, "seconds", step.seconds);
  readKey(json, "statistics", step.statistics);
  readKey(json, "diagnostics", step.diagnostics);
  readKey(json, "output", step.output);
  readKey(json, "notes", step.notes);
  readKey(json, "ops", step.opCount);
  readKey(json, "failedOn", step.failedOn);
}
// NOLINTEND(readability-identifier-naming)

std::string dumpJson(const nlohmann::json &json, int indent) {
  return json.dump(indent, ' ', /*ensure_ascii=*/true, nlohmann::json::error_handler_t::replace);
}

} // namespace passlens
