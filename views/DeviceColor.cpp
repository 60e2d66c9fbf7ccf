#include "views/DeviceColor.h"

#include "llvm/ADT/STLExtras.h"

#include <array>

namespace passlens::views {

using ui::Role;

Role deviceColor(const devices::Report &report, llvm::StringRef name) {
  static constexpr std::array kColors = {Role::Cpu, Role::Moved, Role::Gpu, Role::Good,
                                         Role::Accent};
  if (name.empty())
    return Role::Warning;
  // By the alphabet, since the order of declaration changes from step to step.
  size_t rank = llvm::count_if(report.devices,
                               [&](const devices::Device &other) { return other.name < name; });
  return kColors[rank % kColors.size()];
}

} // namespace passlens::views
