// The grammar of --device, which the command line checks and a pass acts on.
#pragma once

#include "llvm/ADT/StringRef.h"
#include "llvm/Support/Error.h"

#include <string>
#include <vector>

namespace passlens {

/// As a name, it stands for all the devices that the module has.
inline constexpr llvm::StringLiteral kEveryDevice = "*";

/// One `[NAME=]KIND[,KIND...]`.
struct DeviceFlag {
  /// Empty if none was given.
  std::string name;
  /// `cpu`, `vulkan` or `cuda`, best first.
  std::vector<std::string> kinds;
};

llvm::Expected<std::vector<DeviceFlag>> parseDeviceFlags(const std::vector<std::string> &texts);

} // namespace passlens
