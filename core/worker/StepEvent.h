#pragma once

#include "core/worker/StepInfo.h"
#include "core/worker/Unit.h"

#include <optional>

namespace passlens {

/// A finished step, as a source reports it: only what the trace does not hold yet.
struct StepEvent {
  StepInfo info;
  /// Their BlobIds follow those of the earlier steps.
  std::vector<std::string> newBlobs;
  /// Numbered from 0, following those of the earlier steps.
  std::vector<Unit> newUnits;
  /// The snapshot, by unit number.
  std::vector<uint32_t> units;
  /// Given where the units do not tell it: a log spells one op in several ways.
  std::optional<bool> changed;
};

} // namespace passlens
