// Tries other placements on a copy of a step. The trace and the user's file stay as they are.
#pragma once

#include "core/devices/Outcome.h"
#include "core/sources/Session.h"

#include <stop_token>

namespace passlens {

/// For a trace of the built-in pipeline this runs its passes again, from the step until every op
/// is placed; it goes back first if the choice was made at an earlier step. Any other trace gets
/// IREE's rules. The lines of `overrides` are those of `step`, and `options` gives the plugins.
llvm::Expected<devices::Outcome> tryOverrides(const TraceView &trace, size_t step,
                                              const devices::Overrides &overrides,
                                              SourceOptions options,
                                              const std::stop_token &stop = {});

} // namespace passlens
