// How a report travels from passlens-run to the process that started it.
#pragma once

#include "core/runtime/RunReport.h"

#include <nlohmann/json_fwd.hpp>

namespace passlens::runtime {

/// A function as a program's manifest lists it. Reading throws if `object` has another form.
nlohmann::json signatureToJson(const Signature &signature);
Signature signatureFromJson(const nlohmann::json &object);

/// All of the report but `printed`, with each result's shape and type but not its elements.
nlohmann::json reportToJson(const RunReport &report);

std::string encodeReport(const RunReport &report);
llvm::Expected<RunReport> decodeReport(llvm::StringRef bytes);

} // namespace passlens::runtime
