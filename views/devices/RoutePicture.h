// Transfers as arrows between devices: a column for each device, and a row for each route.
#pragma once

#include "core/devices/Devices.h"
#include "views/ui/Scroll.h"

namespace passlens::views {

/// Rows for a list. `report` must outlive them.
ui::Section routePicture(const devices::Report &report);

} // namespace passlens::views
