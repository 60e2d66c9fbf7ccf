#pragma once

#include "core/runtime/RunOptions.h"
#include "core/runtime/RunReport.h"

namespace passlens::runtime {

/// The report for a person to read, without its failures.
std::string reportText(const RunReport &report, const RunOptions &options);

/// The report as `--json` prints it.
std::string reportJson(const RunReport &report, const RunOptions &options);

} // namespace passlens::runtime
