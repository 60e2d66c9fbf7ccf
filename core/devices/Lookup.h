// Questions to a device report.
#pragma once

#include "core/devices/Devices.h"

namespace passlens::devices {

/// Null if there is none of that name.
const Device *findDevice(const Report &report, llvm::StringRef name);
/// Of the op that starts on `line`, or null.
const Placement *placementAt(const Report &report, uint32_t line);

} // namespace passlens::devices
