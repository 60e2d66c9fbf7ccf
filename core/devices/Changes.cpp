#include "core/devices/Lookup.h"

#include "llvm/ADT/STLExtras.h"
#include "llvm/Support/FormatVariadic.h"

#include <map>

namespace passlens::devices {
namespace {

void compareDevice(const Device *old, const Device &now, std::vector<std::string> &changes) {
  std::string name = "@" + now.name;
  std::string targets = describe(now.targets);
  if (!old)
    changes.push_back(name + " is new" + (targets.empty() ? "" : ": " + targets));
  if (old && old->state != now.state)
    changes.push_back(name + " is now " + describe(now.state).str());
  if (old && !targets.empty() && describe(old->targets) != targets)
    changes.push_back(name + " is now " + targets +
                      (old->targets.empty() ? "" : ", and was " + describe(old->targets)));
  if (now.isDefault && !(old && old->isDefault))
    changes.push_back(name + " is now the default");
}

/// By what is counted.
std::map<std::string, int> countsOf(const Report &report) {
  std::map<std::string, int> counts;
  for (const Boundary &boundary : report.boundaries)
    ++counts["arguments and results on @" + boundary.device];
  for (const Placement &placement : report.placements) {
    ++counts[placement.device.empty() ? "ops without a device" : "ops on @" + placement.device];
    counts["ops whose device is inferred"] += placement.inferred ? 1 : 0;
  }
  counts["transfers"] = static_cast<int>(report.transfers.size());
  return counts;
}

} // namespace

std::vector<std::string> describeChanges(const Report &before, const Report &after) {
  std::vector<std::string> changes;
  for (const Device &device : after.devices)
    compareDevice(findDevice(before, device.name), device, changes);
  for (const Device &device : before.devices)
    if (!findDevice(after, device.name))
      changes.push_back("@" + device.name + " is gone");

  std::map<std::string, int> old = countsOf(before);
  std::map<std::string, int> now = countsOf(after);
  for (const auto &entry : old)
    now.try_emplace(entry.first, 0);
  for (const auto &[what, count] : now)
    if (old[what] != count)
      changes.push_back(llvm::formatv("{0}: {1} → {2}", what, old[what], count));
  return changes;
}

} // namespace passlens::devices
