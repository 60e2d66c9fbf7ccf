// A device report for terminals and scripts. Lines count from 1.
#pragma once

#include "core/devices/Devices.h"

#include "llvm/Support/raw_ostream.h"

#include <nlohmann/json_fwd.hpp>

namespace passlens::devices {

/// Safe for a terminal.
void print(const Report &report, llvm::raw_ostream &out);
nlohmann::json toJson(const Report &report);

} // namespace passlens::devices
