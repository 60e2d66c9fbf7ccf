// Questions to a device report.
#pragma once

#include "core/devices/Devices.h"

namespace passlens::devices {

/// Null if there is none of that name.
const Device *findDevice(const Report &report, llvm::StringRef name);
/// Of the op that starts on `line`, or null.
const Placement *placementAt(const Report &report, uint32_t line);
/// The first op that lacks a device, or null.
const Placement *findUnplaced(const Report &report);

struct Link {
  /// Where to look, or kNone.
  uint32_t line;
  /// Null for an argument or a scope.
  const Placement *placement;
  const Reason *reason;
};
/// From an op of the report to the cause of its placement.
std::vector<Link> chainOf(const Report &report, const Placement &placement);

} // namespace passlens::devices
