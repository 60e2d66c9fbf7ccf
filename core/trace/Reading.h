// Steps as the analyses take them. Large constants are folded, which keeps the lines of `show`.
#pragma once

#include "core/diff/Diff.h"
#include "core/trace/Trace.h"

namespace passlens {

llvm::Expected<ir::DocumentPtr> readDocument(const Step &step);

/// The recorded ops of unit number `unit`, with their lines counted in the whole snapshot.
llvm::Expected<OpTable> readUnitOps(const Snapshot &snapshot, size_t unit,
                                    Locations locations = Locations::Read);

/// What to do with the top-level ops that are the same in both steps.
enum class Unchanged { Skip, Read };

/// Two steps of one trace, matched by recorded identity where it has any.
llvm::Expected<diff::Diff> diffSteps(const Step &before, const Step &after,
                                     Unchanged unchanged = Unchanged::Skip,
                                     diff::MatchOptions options = {});

/// Where the op on `line` of `step` starts in `other`, a step of another trace; or kNone.
llvm::Expected<uint32_t> findSameOp(const Step &step, uint32_t line, const Step &other);

} // namespace passlens
