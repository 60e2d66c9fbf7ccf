#include "core/devices/Lookup.h"

#include "llvm/ADT/STLExtras.h"

namespace passlens::devices {

const Device *findDevice(const Report &report, llvm::StringRef name) {
  auto found =
      llvm::find_if(report.devices, [&](const Device &device) { return device.name == name; });
  return found == report.devices.end() ? nullptr : &*found;
}

const Placement *placementAt(const Report &report, uint32_t line) {
  auto found = llvm::partition_point(
      report.placements, [&](const Placement &placement) { return placement.line < line; });
  return found != report.placements.end() && found->line == line ? &*found : nullptr;
}

} // namespace passlens::devices
