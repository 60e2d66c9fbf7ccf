// The one JSON spelling of steps: in the worker's messages, in trace files and on the command line.
// Reading throws nlohmann's exceptions, and ignores keys that it does not know.
#pragma once

#include "core/worker/StepInfo.h"

#include <nlohmann/json_fwd.hpp>

namespace passlens {

// NOLINTBEGIN(readability-identifier-naming): nlohmann looks for these names.
void to_json(nlohmann::json &json, const SourceLocation &location);
void from_json(const nlohmann::json &json, SourceLocation &location);
void to_json(nlohmann::json &json, const Diagnostic &diagnostic);
void from_json(const nlohmann::json &json, Diagnostic &diagnostic);
void to_json(nlohmann::json &json, const PassInfo &pass);
void from_json(const nlohmann::json &json, PassInfo &pass);
void to_json(nlohmann::json &json, const Statistic &statistic);
void from_json(const nlohmann::json &json, Statistic &statistic);
/// Without `merges`, which are in the manifest.
void to_json(nlohmann::json &json, const StepInfo &step);
void from_json(const nlohmann::json &json, StepInfo &step);
// NOLINTEND(readability-identifier-naming)

/// Bytes that are not UTF-8 become U+FFFD. An `indent` of -1 gives one line.
std::string dumpJson(const nlohmann::json &json, int indent = -1);

} // namespace passlens
