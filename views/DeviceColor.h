#pragma once

#include "core/devices/Devices.h"
#include "views/ui/Theme.h"

namespace passlens::views {

/// The colour of a device in every panel. An empty name, which is no device, gets a warning's.
ui::Role deviceColor(const devices::Report &report, llvm::StringRef name);

} // namespace passlens::views
