#include "views/DeviceColor.h"

#include "core/devices/Palette.h"

namespace passlens::views {

using ui::Role;

Role deviceColor(const devices::Report &report, llvm::StringRef name) {
  static constexpr devices::Palette<Role> kColors = {Role::Cpu, Role::Moved, Role::Gpu, Role::Good,
                                                     Role::Accent};
  if (name.empty())
    return Role::Warning;
  auto names = llvm::map_range(
      report.devices, [](const devices::Device &device) { return llvm::StringRef(device.name); });
  return devices::colourOf(name, names, kColors);
}

} // namespace passlens::views
