// The flags that `passlens run` and passlens-run share.
#pragma once

#include "core/runtime/RunOptions.h"

namespace CLI {
class App;
} // namespace CLI

namespace passlens::runtime {

void addRunFlags(CLI::App &command, RunOptions &options);

/// The flags of `passlens bisect`. The tolerances that `options` has are the defaults.
void addBisectFlags(CLI::App &command, RunOptions &options);

/// The flags of `passlens verify`.
void addVerifyFlags(CLI::App &command, RunOptions &options);
/// How passlens-run gets those that it has no flag of its own for.
void addHiddenVerifyFlags(CLI::App &command, VerifyOptions &options);

/// The flags that give `options` again.
std::vector<std::string> spellRunFlags(const RunOptions &options);

/// Makes passlens-run write its report for decodeReport(), and all else to stderr.
inline constexpr const char *encodedReportFlag = "--encoded-report";

} // namespace passlens::runtime
