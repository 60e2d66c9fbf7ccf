// What one run of a program did, and how that differs from another.
#pragma once

#include "core/runtime/CompiledProgram.h"
#include "core/runtime/values/Compare.h"

namespace passlens::reduce {

struct Behaviour {
  runtime::RunReport report;
  /// How it crashed or hung. Empty if it came to its end.
  std::string accident;
  /// With starting and loading.
  double seconds = 0;
};

/// Ends the program after `timeout` seconds, unless that is 0. Fails if it cannot be called with
/// these inputs, and on a stop request.
llvm::Expected<Behaviour> observe(const runtime::CompiledProgram &program,
                                  const runtime::RunOptions &options, double timeout,
                                  const std::stop_token &stop);

/// Whether both were called with as many arguments, and gave as many results.
bool areComparable(const Behaviour &first, const Behaviour &second);

/// Describes the first difference in their ends, checks, results or printed text.
std::optional<std::string> findDifference(const Behaviour &actual, const Behaviour &reference,
                                          runtime::Tolerance tolerance);

} // namespace passlens::reduce
