#include "core/support/DeviceFlags.h"

#include "core/support/Errors.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/StringSet.h"

namespace passlens {

using llvm::StringRef;

static llvm::Expected<DeviceFlag> parseDeviceFlag(StringRef text) {
  StringRef name, kinds = text;
  if (text.contains('=')) {
    std::tie(name, kinds) = text.split('=');
    auto isAllowed = [](char c) { return llvm::isAlnum(c) || StringRef("_$.-").contains(c); };
    if (name.empty() || (name != kEveryDevice && !llvm::all_of(name, isAllowed)))
      return makeError("--device '{0}': a name consists of letters, digits and _$.-", text);
  }
  DeviceFlag flag{name.str(), {}};
  for (StringRef kind : llvm::split(kinds, ',')) {
    if (kind == "gpu")
      flag.kinds.insert(flag.kinds.end(), {"cuda", "vulkan"});
    else if (kind == "cpu" || kind == "cuda" || kind == "vulkan")
      flag.kinds.push_back(kind.str());
    else
      return makeError("--device '{0}': unknown kind '{1}'; use cpu, vulkan, cuda or gpu", text,
                       kind);
  }
  return flag;
}

llvm::Expected<std::vector<DeviceFlag>> parseDeviceFlags(const std::vector<std::string> &texts) {
  std::vector<DeviceFlag> flags;
  llvm::StringSet<> names;
  for (const std::string &text : texts) {
    DeviceFlag &flag = flags.emplace_back();
    if (llvm::Error error = parseDeviceFlag(text).moveInto(flag))
      return error;
    if (!flag.name.empty() && !names.insert(flag.name).second)
      return makeError("--device names \"{0}\" twice", flag.name);
  }
  return flags;
}

} // namespace passlens
