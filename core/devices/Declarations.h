#pragma once

#include "core/devices/Devices.h"

namespace passlens::devices {

/// Fills in the report's devices, and says which is the default and why.
void findDevices(const ir::Document &document, Report &report);

} // namespace passlens::devices
