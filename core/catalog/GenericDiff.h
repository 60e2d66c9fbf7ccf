// IR that does not verify is printed in generic form, in which every op differs from its usual one.
#pragma once

#include "core/diff/Diff.h"
#include "core/sources/Session.h"

namespace passlens::catalog {

/// If a step has failed and is in generic form, and passlens-opt can read both: their diff
/// with both in that form. Its lines are not those of either step.
std::optional<diff::Diff> diffInGenericForm(const Step &before, const Step &after,
                                            const SourceOptions &flags,
                                            const std::stop_token &stop = {});

} // namespace passlens::catalog
